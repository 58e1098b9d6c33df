"""Keywords for jsonschema's validators, which are exact and count against a work limit.

The library's own versions of these keywords use Python's `re`, compare floats inexactly, or take
quadratic time.
"""

from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import jsonschema_rs
from jsonschema import ValidationError

from toolstudio.schema.json_values import JsonObject, canonical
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
    return bool(matches(pattern, text, current_check.get().limit))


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


def is_declared(key: str, schema: JsonObject) -> bool:
    patterns = schema.get("patternProperties", ())
    return key in schema.get("properties", ()) or any(_matches(each, key) for each in patterns)


def _check_additional_properties(
    validator: Any, rule: Any, value: Any, schema: JsonObject
) -> Errors:
    for key in value if isinstance(value, dict) else ():
        if not is_declared(key, schema):
            yield from check_other_member(validator, rule, value, key)


def check_other_member(validator: Any, rule: Any, value: Any, key: str | int) -> Errors:
    if rule is False:
        yield ValidationError("is unknown", path=[key])
    else:
        yield from validator.descend(value[key], rule, path=key)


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


REPLACED_KEYWORDS = {
    "enum": _check_enum,
    "const": _check_const,
    "pattern": _check_pattern,
    "patternProperties": _check_pattern_properties,
    "additionalProperties": _check_additional_properties,
    "format": _delegate("format", str),
    "multipleOf": _delegate("multipleOf", int | float),
    "uniqueItems": _delegate("uniqueItems", list),
}
