"""Finds where a definition does not fit one of MCP's types, and says so in plain words."""

from typing import NamedTuple

import jsonschema_rs

from toolstudio.design.tool import SCHEMA_KEYS
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json, JsonObject, inline

TEXT: JsonObject = {"type": "string"}
FLAG: JsonObject = {"type": "boolean"}
OBJECT: JsonObject = {"type": "object"}
NAME = TEXT | {"minLength": 1}
HINTS = ("readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint")
_ICON = {
    "type": "object",
    "required": ["src"],
    "properties": {
        "src": TEXT,
        "mimeType": TEXT,
        "sizes": {"type": "array", "items": TEXT},
        "theme": {"enum": ["light", "dark"]},
    },
}
ICONS = {"type": "array", "items": _ICON}
_A_COUNT = Message("a whole number, 0 or more")
_A_NUMBER = Message("a number")
_A_SCHEMA = Message("one schema")
_EXPECTED = {
    **dict.fromkeys(("name", "title", "description", "format", "$ref"), Message("text")),
    **dict.fromkeys((*HINTS, "uniqueItems", "deprecated"), Message("true or false")),
    **dict.fromkeys(("minLength", "maxLength", "minItems", "maxItems"), _A_COUNT),
    **dict.fromkeys(("minProperties", "maxProperties"), _A_COUNT),
    **dict.fromkeys(("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"), _A_NUMBER),
    **dict.fromkeys(("enum", "examples", "icons"), Message("a list")),
    **dict.fromkeys(("anyOf", "oneOf", "allOf"), Message("a list of at least one schema")),
    **dict.fromkeys((*SCHEMA_KEYS, "properties", "annotations", "_meta"), Message("an object")),
    "multipleOf": Message("a number above 0"),
    "items": Message("one schema (a tuple belongs in prefixItems)"),
    "required": Message("a list of field names without repeats, on the object that holds them"),
    "type": Message("string, integer, number, boolean, object, array or null"),
    "pattern": Message("a regular expression"),
}


class Fault(NamedTuple):
    pointer: str
    message: Message


def faults_against(validator: jsonschema_rs.Validator, definition: Json) -> list[Fault]:
    faults: dict[str, Message] = {}
    for error in validator.iter_errors(definition):
        pointer = pointer_from_path("", error.instance_path)
        if isinstance(error.kind, jsonschema_rs.ValidationErrorKind.Required):
            key = str(error.kind.property)
            faults[pointers.child(pointer, key)] = Message("`{key}` is missing.", key=key)
        elif pointer:
            faults[pointer] = wrong_value_message(pointer, error.instance)
        else:
            faults[pointer] = Message("It must be a JSON object.")
    return [Fault(*fault) for fault in faults.items()]


def pointer_from_path(root: str, path: list[str | int]) -> str:
    return root + "".join(pointers.child("", key) for key in path)


def wrong_value_message(pointer: str, value: Json) -> Message:
    key, shown = pointers.last_key(pointer), inline(value)[:60]
    is_field = pointers.last_key(pointers.parent(pointer)) == "properties" and key not in _EXPECTED
    expected = _A_SCHEMA if is_field else _EXPECTED.get(key)
    if key == "required" and pointer.startswith("/arguments/"):
        expected = Message("true or false")
    if expected is None:
        return Message("`{key}` cannot be `{value}`.", key=key, value=shown)
    return Message(
        "`{key}` must be {expected}, not `{value}`.", key=key, expected=expected, value=shown
    )
