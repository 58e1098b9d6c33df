"""Binds a tool to the tool of an MCP server that it stands for, so that renames can be undone."""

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


def bound_to_server(design: Design) -> Design:
    """For a design that is a server's own list of tools."""

    def bound(tool: Tool) -> Tool:
        if tool.notes.draft_binding.stored or not tool.name:
            return tool
        binding = Binding().replace(tool=tool.name)
        return replace(tool, notes=tool.notes.replace(binding=binding.stored))

    return Design(design.settings, list(map(bound, design.tools)))
