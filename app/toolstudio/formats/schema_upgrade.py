"""Rewrites the schemas of OpenAPI, of Gemini and of older drafts as JSON Schema 2020-12."""

import re

from toolstudio.design.edits import copy_of
from toolstudio.design.naming import by_snake_case
from toolstudio.formats.conversion import LEFT_OUT
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_list
from toolstudio.schema.retype import with_nullable
from toolstudio.schema.shape import TYPES
from toolstudio.schema.walk import Node, children

_COUNTS = ("minItems", "maxItems", "minLength", "maxLength", "minProperties", "maxProperties")
_BOUNDS = {"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"}
# Google's Python SDK spells keywords in snake case.
_SNAKE_CASE = by_snake_case(*_COUNTS, "anyOf", "additionalProperties", "propertyOrdering")
_OTHER_SPELLINGS = _SNAKE_CASE | {"x-nullable": "nullable"}
_OPENAPI_ONLY = ("xml", "externalDocs", "discriminator", "propertyOrdering")
_ANNOTATIONS = ("title", "description", "default", "examples", "readOnly", "writeOnly", "$defs")
_REWRITTEN = Message("`{key}` was rewritten as JSON Schema 2020-12 writes it.")


def upgrade_schema(schema: JsonObject, notices: Notices, place: str) -> JsonObject:
    root = copy_of(schema)
    pending = [Node("", root, root)]
    while pending:
        node = pending.pop()
        old = dict(node.schema)
        new = _upgrade_keywords(old)
        for key in old:
            if new.get(key, ABSENT) != old[key]:
                wording = LEFT_OUT if key in _OPENAPI_ONLY else _REWRITTEN
                notices.add(wording.with_values({"key": key}), place)
        if isinstance(new.get("nullable"), bool):
            notices.add(_REWRITTEN.with_values({"key": "nullable"}), place)
            new = or_null(new) if new.pop("nullable") else new
        node.schema.clear()
        node.schema.update(new)
        pending += children(node)
    return root


def or_null(schema: JsonObject) -> JsonObject:
    """Makes a schema accept null, even if an `enum`, a `const` or an `allOf` would refuse it.

    A `oneOf` is not given one more option, since null would be refused if it then matched two.
    """
    if schema.keys().isdisjoint(("enum", "const", "allOf", "oneOf")):
        return with_nullable(schema, True)
    about = {key: schema[key] for key in _ANNOTATIONS if key in schema}
    rules = {key: value for key, value in schema.items() if key not in about}
    return {"anyOf": [rules, {"type": "null"}]} | about


def _upgrade_keywords(old: JsonObject) -> JsonObject:
    """Rewrites the keywords of one schema, but not those of the schemas inside it."""
    spelled = ((_OTHER_SPELLINGS.get(key, key), value) for key, value in old.items())
    schema = {key: value for key, value in spelled if key not in _OPENAPI_ONLY}
    if isinstance(name := schema.get("type"), str) and name.lower() in TYPES:
        schema["type"] = name.lower()
    elif name == "file":
        schema |= {"type": "string", "format": "binary"}
    elif name == "TYPE_UNSPECIFIED":
        del schema["type"]
    for key in schema.keys() & _COUNTS:
        if isinstance(count := schema[key], str) and re.fullmatch("[0-9]{1,18}", count):
            schema[key] = int(count)
    for key, bound in _BOUNDS.items():
        if isinstance(schema.get(key), bool) and schema.pop(key) and bound in schema:
            schema[key] = schema.pop(bound)
    if "example" in schema:
        schema["examples"] = [*as_list(schema.get("examples")), schema.pop("example")]
    if isinstance(schema.get("items"), list) and "prefixItems" not in schema:
        schema["prefixItems"], schema["items"] = schema["items"], schema.pop("additionalItems", {})
    if schema.get("type") == "integer" and all(map(_is_digits, as_list(schema.get("enum")) or [0])):
        # Gemini can only list choices as text.
        schema["enum"] = list(map(int, schema["enum"]))
    return schema


def _is_digits(value: Json) -> bool:
    return isinstance(value, str) and bool(re.fullmatch("-?[0-9]{1,18}", value))
