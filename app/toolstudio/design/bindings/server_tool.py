"""Binds a tool to the tool of an MCP server that it stands for, so that renames can be undone."""

from collections.abc import Container, Mapping
from dataclasses import replace
from typing import NamedTuple

from toolstudio.design.bindings.gaps import argument_names, argument_places
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.runtime.binding import Binding


class ServedNames(NamedTuple):
    tool: str
    # The server's name for each argument, by the design's.
    arguments: dict[str, str]


def served_names(tool: Tool) -> ServedNames:
    """Returns what the server calls the tool and its arguments. Unbound, they keep their names."""
    places = {} if tool.notes.binding else argument_places(tool)
    arguments = {
        name: places[name].name if name in places else name for name in argument_names(tool)
    }
    return ServedNames(tool.notes.draft_binding.tool or tool.name, arguments)


def renamed_at_server(old_names: Mapping[str, str], served: Container[str]) -> set[str]:
    """Returns the design's new names that the server has taken too, as it does after `apply`.

    `old_names` has the server's name for each of the design's. If `a` became `b` and `b` became
    `c`, the server's `b` is the new one only if it has a `c` and no longer has an `a`. Names that
    were swapped look the same before and after, so they never count.
    """
    heirs = {old: new for new, old in old_names.items() if old_names.get(old) != old}
    taken = set()
    for name in (old for old in heirs if old not in old_names and old not in served):
        chain = []
        while name in heirs:
            chain.append(name := heirs[name])
        if all(each in served for each in chain):
            taken.update(chain)
    return taken


def target_of(tool: Tool) -> str:
    """Returns the HTTP operation or the server's tool that it calls, if any."""
    return tool.notes.operation or tool.notes.draft_binding.tool


def bound_to_server(design: Design) -> Design:
    """For a design that is a server's own list of tools."""

    def bound(tool: Tool) -> Tool:
        if tool.notes.draft_binding.stored or not tool.name:
            return tool
        binding = Binding().replace(tool=tool.name)
        return replace(tool, notes=tool.notes.replace(binding=binding.stored))

    return Design(design.settings, list(map(bound, design.tools)))
