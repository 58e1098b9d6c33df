"""Sees through the one object in which some servers take all of a tool's arguments."""

from dataclasses import replace
from typing import NamedTuple

from toolstudio.design.tool import Tool
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject, as_object
from toolstudio.schema.resolver import follow_refs, ref_pointer
from toolstudio.schema.walk import DEFINITIONS, walk

_OF_AN_OBJECT = frozenset(
    {"type", "properties", "required", "additionalProperties", "title", "description"}
)


class Wrapper(NamedTuple):
    name: str
    # Where its fields are declared, in the input schema.
    pointer: str
    # The input schema, with the wrapper's fields as its arguments.
    schema: JsonObject


def find_wrapper(root: JsonObject) -> Wrapper | None:
    fields = as_object(root.get("properties"))
    if len(fields) != 1 or root.get("required") != [*fields]:
        return None
    [(name, field)] = fields.items()
    inner = follow_refs(root, as_object(field))
    is_plain = inner.keys() <= _OF_AN_OBJECT and root.keys() <= {
        *_OF_AN_OBJECT,
        *DEFINITIONS,
        "$schema",
    }
    if not (is_plain and isinstance(inner.get("properties"), dict)):
        return None
    own = pointers.child("/properties", name)
    pointer = ref_pointer(field) or own
    others = (ref_pointer(node.schema) for node in walk(root) if node.pointer != own)
    if any(at is not None and (not at or pointers.is_within(at, pointer)) for at in others):
        return None
    outer = {
        key: each for key, each in root.items() if key in (*DEFINITIONS, "$schema", "description")
    }
    schema = {"type": "object"} | {key: each for key, each in inner.items() if key != "title"}
    return Wrapper(name, pointer, pointers.without(schema | outer, [pointer] * (pointer != own)))


def unwrapped(served: Tool, name: str) -> Tool:
    """Returns a server's tool as a design sees it whose binding has `name` as its wrapper."""
    definition = as_object(served.definition)
    wrapper = find_wrapper(as_object(definition.get("inputSchema"))) if name else None
    if wrapper is None or wrapper.name != name:
        return served
    return replace(served, definition=definition | {"inputSchema": wrapper.schema})
