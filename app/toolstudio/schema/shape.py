"""Reads the many spellings of a schema as one kind of value that may or may not be null."""

from typing import NamedTuple

from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import Json, JsonObject, as_list, as_object
from toolstudio.schema.resolver import LONGEST_REF_CHAIN, follow_refs

TYPES = ("string", "integer", "number", "boolean", "object", "array", "null")
KIND_LABELS = {
    "string": Message("Text"),
    "integer": Message("Whole number"),
    "number": Message("Number"),
    "boolean": Message("Yes or no"),
    "object": Message("Object"),
    "array": Message("List"),
    "union": Message("Several types"),
    "any": Message("Anything"),
}
_PYTHON_TYPES = dict(zip((str, int, float, bool, dict, list, type(None)), TYPES, strict=True))


class Shape(NamedTuple):
    # A JSON type, or `union`, `ref`, `mixed` (a list of types) or `any`.
    kind: str
    nullable: bool
    # Where the constraints are: the schema itself, or the other half of "this or null".
    core: JsonObject
    core_path: str = ""

    @property
    def has_several_types(self) -> bool:
        return self.nullable or self.kind in ("union", "mixed")


def type_of(value: Json) -> str:
    return _PYTHON_TYPES[type(value)]


def types(schema: JsonObject) -> list[str]:
    declared = schema.get("type")
    if isinstance(declared, str):
        return [declared]
    return [name for name in as_list(declared) if isinstance(name, str)]


def is_null(schema: Json) -> bool:
    return isinstance(schema, dict) and schema.get("type") == "null"


def union_keyword(schema: JsonObject) -> str | None:
    for key in ("anyOf", "oneOf"):
        if key in schema and isinstance(schema[key], list):
            return key
    return None


def shape_of(schema: JsonObject) -> Shape:
    if "$ref" in schema:
        return Shape("ref", False, schema)
    if isinstance(name := schema.get("type"), str):
        return Shape(name, False, schema)
    if declared := types(schema):
        real = [name for name in declared if name != "null"] or declared
        return Shape(real[0] if len(real) == 1 else "mixed", real != declared, schema)
    if keyword := union_keyword(schema):
        return _union_shape(schema, keyword)
    return Shape("object" if "properties" in schema else "any", False, schema)


def kind_of(schema: JsonObject) -> str:
    name = schema.get("type")
    return name if isinstance(name, str) and "$ref" not in schema else shape_of(schema).kind


def _union_shape(schema: JsonObject, keyword: str) -> Shape:
    variants = schema[keyword]
    real = [index for index, variant in enumerate(variants) if not is_null(variant)]
    nullable = len(real) < len(variants)
    if nullable and len(real) == 1 and isinstance(variants[real[0]], dict):
        inner = shape_of(variants[real[0]])
        return Shape(inner.kind, True, inner.core, f"/{keyword}/{real[0]}{inner.core_path}")
    return Shape("union", nullable, schema)


def flatten(root: JsonObject, schema: JsonObject) -> JsonObject:
    """Returns all that is said of one value, seen through `$ref`, "or null" and a lone `allOf`."""
    if "type" in schema and "$ref" not in schema and "allOf" not in schema:
        return schema
    outer: JsonObject = {}
    for _ in range(LONGEST_REF_CHAIN):
        schema = follow_refs(root, schema)
        wrapper, inner = _unwrap(schema)
        if wrapper is None:
            break
        outer = {key: value for key, value in schema.items() if key != wrapper} | outer
        schema = inner
    return schema | outer if outer else schema


def _unwrap(schema: JsonObject) -> tuple[str | None, JsonObject]:
    """Returns the keyword that only wraps another schema, if there is one, and that schema."""
    if "type" not in schema and (shape := shape_of(schema)).core_path:
        return union_keyword(schema), shape.core
    if "allOf" in schema and len(as_list(schema["allOf"])) == 1:
        return "allOf", as_object(schema["allOf"][0])
    return None, schema
