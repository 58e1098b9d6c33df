"""Extends jsonschema's validators, so that every check is exact and counts against a work limit.

The library's own versions of these keywords use Python's `re`, compare floats inexactly, or take
quadratic time.
"""

from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

import attrs
import jsonschema_rs
from jsonschema import ValidationError, validators

from toolstudio.schema.json_values import JsonObject, as_list, canonical
from toolstudio.schema.regex_matcher import matches
from toolstudio.schema.work_limit import WorkLimit

Errors = Iterator[ValidationError]

# Looping over this many members, or writing this many characters, takes one step.
MEMBERS_PER_STEP, CHARACTERS_PER_STEP = 50, 100


@dataclass
class CheckState:
    """What the keywords share while values are checked against one schema."""

    limit: WorkLimit = field(default_factory=WorkLimit)
    # The choices of each `enum` as a set, by its id. The list is kept so that its id stays its own.
    enums: dict[int, tuple[Any, frozenset[str]]] = field(default_factory=dict)


# jsonschema gives a keyword no argument that could carry this.
current_check: ContextVar[CheckState] = ContextVar("current_check")


@cache
def validator_class(dialect: Any) -> Any:
    replaced = {
        "enum": _check_enum,
        "const": _check_const,
        "pattern": _check_pattern,
        "patternProperties": _check_pattern_properties,
        "additionalProperties": _check_additional_properties,
        "unevaluatedProperties": _check_unevaluated(dict),
        "unevaluatedItems": _check_unevaluated(list),
        "format": _delegate("format", str),
        "multipleOf": _delegate("multipleOf", int | float),
        "uniqueItems": _delegate("uniqueItems", list),
    }
    keywords = {key: check for key, check in replaced.items() if key in dialect.VALIDATORS}
    extended: Any = validators.extend(dialect, keywords)  # type: ignore[no-untyped-call]
    # The stock `evolve` drops these keywords on entering any schema that has a `$schema`.
    extended.evolve = attrs.evolve
    # Every schema is applied through one of these two.
    descend, iter_errors = extended.descend, extended.iter_errors
    extended.descend = lambda self, instance, schema, **place: _count_work(
        descend(self, instance, schema, **place), instance, schema
    )
    extended.iter_errors = lambda self, instance: _count_work(
        iter_errors(self, instance), instance, self.schema
    )
    return extended


def _count_work(errors: Errors, value: Any, schema: Any) -> Errors:
    limit = current_check.get().limit
    limit.spend(1 + _count_members(value, schema) / MEMBERS_PER_STEP)
    for error in errors:
        # The library's messages quote the whole value.
        limit.spend(0.5 + len(error.message) / CHARACTERS_PER_STEP)
        yield error


def _count_members(value: Any, schema: Any) -> int:
    """Returns how many members the keywords of one schema may loop over."""
    if not isinstance(schema, dict):
        return 0
    if not isinstance(value, dict):
        return len(schema)
    looped = ("properties", "required", "dependentRequired", "dependentSchemas", "dependencies")
    rules = [value, *map(schema.get, looped)]
    return len(schema) + sum(len(rule) for rule in rules if isinstance(rule, dict | list))


def _canonical(value: Any) -> str:
    text = canonical(value)
    is_nested = isinstance(value, dict | list)
    current_check.get().limit.spend(len(text) / (10 if is_nested else CHARACTERS_PER_STEP))
    return text


def _check_enum(validator: Any, choices: Any, value: Any, schema: JsonObject) -> Errors:
    enums = current_check.get().enums
    if id(choices) not in enums:
        enums[id(choices)] = choices, frozenset(map(canonical, choices))
    if _canonical(value) not in enums[id(choices)][1]:
        yield ValidationError("is not one of the choices")


def _check_const(validator: Any, expected: Any, value: Any, schema: JsonObject) -> Errors:
    if _canonical(value) != _canonical(expected):
        yield ValidationError("is not the constant")


def _matches(pattern: str, text: str) -> bool:
    return matches(pattern, text, current_check.get().limit)


def _check_pattern(validator: Any, pattern: str, value: Any, schema: JsonObject) -> Errors:
    # A text that is too long fails `maxLength` anyway, which is quicker and clearer.
    is_checked = isinstance(value, str) and len(value) <= schema.get("maxLength", len(value))
    if is_checked and not _matches(pattern, value):
        yield ValidationError("does not match the pattern")


def _check_pattern_properties(
    validator: Any, patterns: JsonObject, value: Any, schema: JsonObject
) -> Errors:
    for key in value if isinstance(value, dict) else ():
        for pattern, part in patterns.items():
            if _matches(pattern, key):
                yield from validator.descend(value[key], part, path=key, schema_path=pattern)


def _is_declared(key: str, schema: JsonObject) -> bool:
    patterns = schema.get("patternProperties", ())
    return key in schema.get("properties", ()) or any(_matches(each, key) for each in patterns)


def _check_additional_properties(
    validator: Any, rule: Any, value: Any, schema: JsonObject
) -> Errors:
    for key in value if isinstance(value, dict) else ():
        if not _is_declared(key, schema):
            yield from _check_other_member(validator, rule, value, key)


def _check_other_member(validator: Any, rule: Any, value: Any, key: str | int) -> Errors:
    if rule is False:
        yield ValidationError("is unknown", path=[key])
    else:
        yield from validator.descend(value[key], rule, path=key)


def _check_unevaluated(container: type) -> Callable[..., Errors]:
    keyword = "unevaluatedProperties" if container is dict else "unevaluatedItems"

    def check(validator: Any, rule: Any, value: Any, schema: JsonObject) -> Errors:
        if not isinstance(value, container):
            return
        keys: list[Any] = list(value if isinstance(value, dict) else range(len(as_list(value))))
        for part in _applied_parts(validator, value):
            if part is not validator and keyword in part.schema:
                return
            current_check.get().limit.spend(len(keys) / 10)
            keys = [key for key in keys if not _evaluates(part, value, key)]
        for key in keys:
            yield from _check_other_member(validator, rule, value, key)

    return check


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
        return "additionalProperties" in schema or _is_declared(key, schema)
    is_old_tuple = isinstance(schema.get("items"), list)
    first, rest = ("items", "additionalItems") if is_old_tuple else ("prefixItems", "items")
    if rest in schema or key < len(schema.get(first, ())):
        return True
    return "contains" in schema and validator.evolve(schema=schema["contains"]).is_valid(value[key])


@lru_cache(maxsize=1_024)
def _compile_keyword(keyword: str, rule: Any) -> Callable[[Any], bool]:
    return jsonschema_rs.validator_for({keyword: rule}, validate_formats=True).is_valid


def _delegate(keyword: str, applies_to: Any) -> Callable[..., Errors]:
    def check(validator: Any, rule: Any, value: Any, schema: JsonObject) -> Errors:
        if isinstance(value, applies_to):
            current_check.get().limit.spend(len(repr(value)) / CHARACTERS_PER_STEP)
            if not _compile_keyword(keyword, rule)(value):
                yield ValidationError(f"does not fit {keyword}")

    return check
