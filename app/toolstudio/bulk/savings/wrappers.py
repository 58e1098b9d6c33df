"""Takes arguments out of a lone wrapper object. The binding puts them back for the server."""

import re
from copy import deepcopy

from toolstudio.bulk.savings.saving import Trimmed, with_notes_relocated
from toolstudio.design.bindings.gaps import argument_places
from toolstudio.design.bindings.pinning import input_schema
from toolstudio.design.bindings.wrapper import Wrapper, find_wrapper
from toolstudio.design.prompts import Prompt
from toolstudio.design.tool import INPUT_SCHEMA, Tool
from toolstudio.design.toolset import Design, for_model
from toolstudio.schema.json_values import as_object, as_text

# An object with another name, such as `user` or `filter`, tells the model what its fields are.
_EMPTY_NAMES = frozenset(
    {"params", "parameters", "args", "arguments", "input", "request", "req", "payload", "options"}
)
# The docstring of a class, as in "Parameters for adding a comment."
_LABEL = re.compile(
    r"(?i)(?:input |request )?(?:parameters|arguments|input|request) (?:for|to|of) [^.\n]*\.?"
)


def unwrap_arguments(design: Design) -> Trimmed:
    found = {tool.id: it for tool in for_model(design).tools if (it := _removable_wrapper(tool))}
    relocations = {
        tool_id: [(f"{INPUT_SCHEMA}{it.pointer}/properties", f"{INPUT_SCHEMA}/properties")]
        for tool_id, it in found.items()
    }
    tools = [
        with_notes_relocated(tool, _unwrap(tool, found[tool.id]), relocations[tool.id])
        if tool.id in found
        else tool
        for tool in design.tools
    ]
    for old, new in zip(design.tools, tools, strict=True):
        if old is not new:
            _note_wrapper(old, new, found[old.id].name)
    names = {tool.name: found[tool.id].name for tool in design.tools if tool.id in found}

    def followed(prompt: Prompt) -> Prompt:
        inner = (prompt.arguments or {}).get(names.get(prompt.expect or "", ""))
        return prompt.with_arguments(inner) if isinstance(inner, dict) else prompt

    settings = design.settings.with_prompts(list(map(followed, design.settings.prompts)))
    return Trimmed(Design(settings, tools), relocations)


def _removable_wrapper(tool: Tool) -> Wrapper | None:
    """A request has places of its own, and an existing pin would be outside the wrapper."""
    wrapper, binding = find_wrapper(input_schema(tool)), tool.notes.draft_binding
    if wrapper is None or wrapper.name not in _EMPTY_NAMES:
        return None
    if tool.notes.binding or binding.pinned or binding.wrapper or binding.cases:
        return None
    if argument_places(tool)[wrapper.name].name != wrapper.name:
        return None
    calls = (as_object(example.arguments) for example in tool.notes.examples)
    return wrapper if all([*call] == [wrapper.name] for call in calls) else None


def _unwrap(tool: Tool, wrapper: Wrapper) -> Tool:
    schema = dict(wrapper.schema)
    if _LABEL.fullmatch(as_text(schema.get("description"))):
        del schema["description"]
    return Tool(tool.definition | {"inputSchema": schema}, deepcopy(tool.notes), tool.id)


def _note_wrapper(old: Tool, new: Tool, name: str) -> None:
    """Changes `new`."""
    binding = new.notes.draft_binding
    new.notes.update(binding=binding.replace(tool=binding.tool or old.name, wrapper=name).stored)
    for example in new.notes.examples:
        example.update(arguments=example.arguments[name])
