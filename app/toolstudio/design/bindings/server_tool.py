"""Binds a tool to the tool of an MCP server that it stands for, so that renames can be undone."""

from dataclasses import replace
from typing import NamedTuple

from toolstudio.design.bindings.gaps import argument_names
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.runtime.binding import Binding
from toolstudio.schema import pointers


class ServedNames(NamedTuple):
    tool: str
    # The server's name for each argument, by the design's.
    arguments: dict[str, str]


def served_names(tool: Tool) -> ServedNames:
    """Returns what the server calls the tool and its arguments. Unbound, they keep their names."""
    binding = tool.notes.draft_binding
    arguments = {
        name: binding.names.get(pointers.child("/properties", name)) or name
        for name in argument_names(tool)
    }
    return ServedNames(binding.tool or tool.name, arguments)


def bound_to_server(design: Design) -> Design:
    """For a design that is a server's own list of tools."""

    def bound(tool: Tool) -> Tool:
        if tool.notes.draft_binding.stored or not tool.name:
            return tool
        binding = Binding().replace(tool=tool.name)
        return replace(tool, notes=tool.notes.replace(binding=binding.stored))

    return Design(design.settings, list(map(bound, design.tools)))
