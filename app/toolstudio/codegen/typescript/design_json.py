"""Converts a design to the JSON that `runtime/design.ts` describes.

The notes are read here, so that the server needs no second copy of their defaults.
"""

from dataclasses import asdict
from inspect import getmembers_static

from pydantic.alias_generators import to_camel

from toolstudio.codegen.served_design import served_design
from toolstudio.design.toolset import Design
from toolstudio.runtime.binding import Binding, variable_for
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.mock_responses import prepare_replies
from toolstudio.runtime.notes import Convention, ErrorCase
from toolstudio.runtime.replies import Reply
from toolstudio.runtime.served_notes import ServedNotes
from toolstudio.schema.json_values import JsonObject
from toolstudio.schema.model import JsonModel, Member

_SERVER_KEYS = ("name", "version", "identity", "instructions", "coercion", "primitives")


def design_json(design: Design, tools: dict[str, Contract]) -> JsonObject:
    """`tools` has each tool's contract by the name of its module."""
    served, convention = served_design(design), design.settings.convention
    return {key: served[key] for key in _SERVER_KEYS if key in served} | {
        "hasConvention": convention is not None,
        "convention": _in_camel_case(convention or Convention()),
        "tools": [_tool_json(tool, module) for module, tool in tools.items()],
    }


def _tool_json(tool: Contract, module: str) -> JsonObject:
    prepared = prepare_replies(tool)
    return {
        "module": module,
        "definition": tool.definition,
        "textSchema": tool.schema if tool.is_text else None,
        "listField": tool.list_field,
        "rowsField": tool.rows_field,
        "bindings": [_binding_json(it) for it in Binding(tool.binding).targets if tool.binding],
        "pinned": tool.pinned,
        "callers": ServedNotes(tool.notes).callers,
        "errors": [_in_camel_case(case) for case in tool.errors.values()],
        "examples": [each | {"reply": _reply_json(each["reply"])} for each in prepared["examples"]],
        "otherwise": _reply_json(prepared["otherwise"]),
    }


def _reply_json(prepared: JsonObject | None) -> JsonObject | None:
    if prepared is None:
        return None
    reply = Reply(**prepared)
    structured = {"structured": reply.structured} if reply.is_structured else {}
    return {"text": reply.text, "isError": reply.is_error} | structured


def _binding_json(binding: Binding) -> JsonObject:
    # The sample response is for the designers, and each case is a whole binding here.
    served = {k: v for k, v in _members(binding).items() if k not in ("sample", "cases")}
    return served | {
        "arguments": {name: _members(place) for name, place in binding.arguments.items()},
        "pinned": [_members(pin) for pin in binding.pinned],
        "security": [
            [_members(scheme) | {"variable": variable_for(name)} for name, scheme in option.items()]
            for option in binding.security
        ],
    }


def _members(model: JsonModel) -> JsonObject:
    """Returns each member as the model reads it."""
    members = getmembers_static(type(model), lambda member: isinstance(member, Member))
    return {to_camel(name): getattr(model, name) for name, _ in members}


def _in_camel_case(record: Convention | ErrorCase) -> JsonObject:
    return {to_camel(key): value for key, value in asdict(record).items()}
