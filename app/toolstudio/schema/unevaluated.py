"""Checks `unevaluatedProperties` and `unevaluatedItems`, within the work limit."""

from collections.abc import Iterator
from typing import Any

from toolstudio.schema.json_values import JsonObject, as_list
from toolstudio.schema.keywords import Errors, check_other_member, current_check, is_declared


def check_unevaluated(
    container: type, validator: Any, rule: Any, value: Any, schema: JsonObject
) -> Errors:
    if not isinstance(value, container):
        return
    keyword = "unevaluatedProperties" if container is dict else "unevaluatedItems"
    keys: list[Any] = list(value if isinstance(value, dict) else range(len(as_list(value))))
    for part in _applied_parts(validator, value):
        if part is not validator and keyword in part.schema:
            return
        current_check.get().limit.spend(len(keys) / 10)
        keys = [key for key in keys if not _evaluates(part, value, key)]
    for key in keys:
        yield from check_other_member(validator, rule, value, key)


def _applied_parts(validator: Any, value: Any) -> Iterator[Any]:
    """Yields a validator for the schema, and for each of its parts that applies to the value."""
    schema = validator.schema
    current_check.get().limit.spend(1)
    if not isinstance(schema, dict):
        return
    yield validator
    for ref in (schema[key] for key in ("$ref", "$dynamicRef", "$recursiveRef") if key in schema):
        # The library has no public way to resolve a reference from within a keyword.
        target = validator._resolver.lookup(ref)
        inner = validator.evolve(schema=target.contents, _resolver=target.resolver)
        yield from _applied_parts(inner, value)

    def fits(part: Any) -> bool:
        return bool(validator.evolve(schema=part).is_valid(value))

    parts = [*schema.get("allOf", ())]
    parts += [part for key in ("anyOf", "oneOf") for part in schema.get(key, ()) if fits(part)]
    if "if" in schema:
        parts += [schema["if"], schema.get("then")] if fits(schema["if"]) else [schema.get("else")]
    if isinstance(value, dict):
        parts += [part for key, part in schema.get("dependentSchemas", {}).items() if key in value]
    for part in filter(None, parts):
        yield from _applied_parts(validator.evolve(schema=part), value)


def _evaluates(validator: Any, value: Any, key: str | int) -> bool:
    """Whether the keywords of one schema cover a member of an object or a list."""
    schema = validator.schema
    if isinstance(key, str):
        return "additionalProperties" in schema or is_declared(key, schema)
    is_old_tuple = isinstance(schema.get("items"), list)
    first, rest = ("items", "additionalItems") if is_old_tuple else ("prefixItems", "items")
    if rest in schema or key < len(schema.get(first, ())):
        return True
    return "contains" in schema and validator.evolve(schema=schema["contains"]).is_valid(value[key])
