"""Changes what kind of value a schema takes. Keywords that still apply, or are unknown, stay."""

from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json, JsonObject, as_list, as_object
from toolstudio.schema.shape import TYPES, is_null, shape_of, types, union_keyword

_NUMERIC = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
_VALUES = ("enum", "const", "format")
KEYWORDS_OF_KIND: dict[str, tuple[str, ...]] = {
    "string": (*_VALUES, "pattern", "minLength", "maxLength"),
    "integer": (*_VALUES, *_NUMERIC),
    "number": (*_VALUES, *_NUMERIC),
    "boolean": ("enum", "const"),
    "object": ("properties", "required", "additionalProperties", "minProperties", "maxProperties"),
    "array": ("items", "prefixItems", "minItems", "maxItems", "uniqueItems"),
    "union": ("anyOf", "oneOf"),
    "ref": ("$ref",),
}


def with_kind(schema: JsonObject, kind: str) -> JsonObject:
    """Returns the schema as another kind: a JSON type, `union`, `any` or a `$ref`."""
    shape = shape_of(schema)
    if kind == shape.kind:
        return schema
    if {kind, shape.kind} <= {"integer", "number"}:
        return _update_core(schema, shape.core_path, {"type": _type_keeping_null(shape.core, kind)})
    if kind.startswith("#") and shape.kind == "ref":
        return _update_core(schema, shape.core_path, {"$ref": kind})
    plain = _without_null(schema) if shape.nullable else schema
    own, kept = _split_type_keywords(plain)
    changed = _new_schema(kind, own) | kept
    return with_nullable(changed, True) if shape.nullable else changed


def _split_type_keywords(schema: JsonObject) -> tuple[JsonObject, JsonObject]:
    """Returns the keywords that belong to the type, and those that apply whatever the type."""
    kinds = [shape_of(schema).kind, *types(schema)]
    of_type = {"type"}.union(*(KEYWORDS_OF_KIND.get(kind, ()) for kind in kinds))
    own = {key: value for key, value in schema.items() if key in of_type}
    return own, {key: value for key, value in schema.items() if key not in own}


def _new_schema(kind: str, former: JsonObject) -> JsonObject:
    """Returns a schema of `kind`. A list or a union wraps the former schema, so nothing is lost."""
    inner = former or {"type": "string"}
    if kind == "array":
        return {"type": "array", "items": inner}
    if kind == "union":
        return {"anyOf": [inner, {"type": "number" if "string" in types(inner) else "string"}]}
    if kind == "object":
        return {"type": "object", "properties": {}, "additionalProperties": False}
    if kind.startswith("#"):
        return {"$ref": kind}
    return {"type": kind} if kind in TYPES else {}


def _type_keeping_null(schema: JsonObject, kind: str) -> Json:
    return [kind, "null"] if "null" in types(schema) else kind


def _update_core(schema: JsonObject, core_path: str, members: JsonObject) -> JsonObject:
    if not core_path:
        return schema | members
    keyword, index, *_ = pointers.keys(core_path)
    variants = list(schema[keyword])
    rest = core_path.removeprefix(f"/{keyword}/{index}")
    variants[int(index)] = _update_core(variants[int(index)], rest, members)
    return schema | {keyword: variants}


def with_nullable(schema: JsonObject, nullable: bool) -> JsonObject:
    shape = shape_of(schema)
    if shape.nullable == nullable or shape.kind in ("any", "null"):
        return schema
    if nullable:
        return _with_null(schema)
    return {k: v for k, v in _without_null(schema).items() if (k, v) != ("default", None)}


def _with_null(schema: JsonObject) -> JsonObject:
    shape = shape_of(schema)
    if shape.kind == "union" and (keyword := union_keyword(schema)):
        return schema | {keyword: [*schema[keyword], {"type": "null"}]}
    # More clients take this than a list of types.
    inner, outer = _split_type_keywords(schema)
    return {"anyOf": [inner, {"type": "null"}]} | outer


def _without_null(schema: JsonObject) -> JsonObject:
    keyword = union_keyword(schema)
    if keyword and not types(schema):
        variants = [variant for variant in schema[keyword] if not is_null(variant)]
        is_lone = len(variants) == 1 and isinstance(variants[0], dict)
        if is_lone and variants[0].keys().isdisjoint(schema.keys() - {keyword}):
            return as_object(variants[0]) | {
                key: value for key, value in schema.items() if key != keyword
            }
        return schema | {keyword: variants}
    real = [name for name in types(schema) if name != "null"]
    plain = schema | {"type": real[0] if len(real) == 1 else real}
    if "enum" in schema:
        plain["enum"] = [value for value in as_list(schema["enum"]) if value is not None]
    return plain
