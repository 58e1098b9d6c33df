"""Checks a value against a JSON Schema, and says what is wrong in words a model can act on.

Every generated server gets a copy of this module.
Patterns go to jsonschema-rs, because Python's `re` reads them differently from JSON Schema
and can hang on them. A `$ref` is never fetched.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, reduce
from itertools import islice
from operator import getitem
from typing import Any

import attrs
import jsonschema_rs
from jsonschema import ValidationError, validators
from referencing import Registry

from toolstudio.schema.resolver import all_parts

Schema = dict[str, Any]
Errors = Iterator[ValidationError]

MOST_PROBLEMS, _MOST_COERCED = 10, 1_000
_SCALAR = re.compile(r"true|false|-?(?:0|[1-9][0-9]{0,17})(?:\.[0-9]{1,17})?")
# A few lines of `$ref`s can describe billions of checks, so each value gets an allowance.
REFS_PER_CHARACTER = 10
_refs_left: ContextVar[int] = ContextVar("refs_left")

_DIALECTS = {
    "draft-04": validators.Draft4Validator,
    "draft-06": validators.Draft6Validator,
    "draft-07": validators.Draft7Validator,
    "2019-09": validators.Draft201909Validator,
}
_REFERENCES = ("$ref", "$dynamicRef", "$recursiveRef")
# Python's `re` misreads the first two, floats spoil the third, and the last compares all pairs.
_DELEGATED = ("pattern", "format", "multipleOf", "uniqueItems")
_HYPHEN_BESIDE_A_CLASS = re.compile(r"(?<=\\[wdsWDS])-|(?<!\\)-(?=\\[wdsWDS])")
_EXPECTATIONS = {
    "type": "of type {}",
    "enum": "one of {}",
    "const": "exactly {}",
    "minimum": "at least {}",
    "maximum": "at most {}",
    "exclusiveMinimum": "greater than {}",
    "exclusiveMaximum": "less than {}",
    "multipleOf": "a multiple of {}",
    "minLength": "at least {} characters long",
    "maxLength": "at most {} characters long",
    "pattern": "text that matches {}",
    "format": "text in the format {}",
    "minItems": "a list of at least {} items",
    "maxItems": "a list of at most {} items",
    "uniqueItems": "a list without repeats",
}


class UncheckableSchema(Exception):
    """The schema cannot be applied, as when its references loop or multiply without end."""


@dataclass(frozen=True)
class Problem:
    wrong: str
    right: str

    def __str__(self) -> str:
        return f"{self.wrong} {self.right}"


class Validator:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema

    @cached_property
    def _validator(self) -> Any:
        """Builds the validator on first use, where a bad schema raises `UncheckableSchema`."""
        named = (d for name, d in _DIALECTS.items() if name in str(self.schema.get("$schema")))
        dialect = next(named, validators.Draft202012Validator)
        return _validator_class(dialect)(self.schema, registry=Registry())

    def problems(self, value: Any) -> list[Problem]:
        errors = self._errors(value, self.schema, MOST_PROBLEMS)
        try:
            return list(dict.fromkeys(problem for error in errors for problem in _explain(error)))
        except (AttributeError, TypeError) as error:
            raise UncheckableSchema from error

    def accepts(self, value: Any, part: Schema) -> bool:
        """Whether `value` passes one `part` of the schema, whose `$ref`s lead into the whole."""
        return not self._errors(value, part, 1)

    def _errors(self, value: Any, part: Schema, most: int) -> list[ValidationError]:
        _refs_left.set(REFS_PER_CHARACTER * (100 + len(json.dumps(value))))
        try:
            return list(islice(self._validator.evolve(schema=part).iter_errors(value), most))
        except Exception as error:
            # jsonschema trusts its schema, and raises whatever an odd one happens to cause.
            raise UncheckableSchema from error

    def coerce(self, value: Any) -> Any:
        """Converts `"3"` to `3` and `"true"` to `true`, but only where the schema refuses text."""
        coerced = deepcopy(value)
        for error in _mistyped_texts(self._errors(value, self.schema, _MOST_COERCED)):
            text = str(error.instance).strip()
            if error.absolute_path and _SCALAR.fullmatch(text):
                scalar, (*steps, key) = json.loads(text), error.absolute_path
                if self.accepts(scalar, {"type": error.validator_value}):
                    reduce(getitem, steps, coerced)[key] = scalar
        return coerced

    def fill_defaults(self, value: Any) -> Any:
        """Returns a valid value with its defaults filled in, and `3.0` as `3` for an integer."""
        completed = self._complete(value, self.schema)
        # Under `oneOf`, a default can make a second variant fit.
        return completed if self.accepts(completed, self.schema) else value

    def _complete(self, value: Any, schema: Any) -> Any:
        parts = list(self._parts_for(value, schema, set()))
        if isinstance(value, float) and value.is_integer():
            return int(value) if any("integer" in part.get("type", ()) for part in parts) else value
        for part in parts:
            if isinstance(value, dict):
                value = self._complete_fields(value, part.get("properties", {}))
            elif isinstance(value, list) and "prefixItems" not in part:
                value = [self._complete(item, part.get("items")) for item in value]
        return value

    def _complete_fields(self, value: Schema, fields: Schema) -> Schema:
        completed = {key: self._complete(member, fields.get(key)) for key, member in value.items()}
        for name, field in fields.items():
            has_default = name not in value and isinstance(field, dict) and "default" in field
            # Real schemas often give `null` as the default of a field that cannot be null.
            if has_default and self.accepts(field["default"], field):
                completed[name] = deepcopy(field["default"])
        return completed

    def _parts_for(self, value: Any, schema: Any, seen: set[int]) -> Iterator[Schema]:
        """Yields every schema that `value` meets here. Of a union, that is the first that fits."""
        for part in all_parts(self.schema, schema) if isinstance(schema, dict) else ():
            if id(part) in seen:
                continue
            seen.add(id(part))
            yield part
            variants = [v for key in ("anyOf", "oneOf") for v in part.get(key, ())]
            fitting = (v for v in variants if isinstance(v, dict) and self.accepts(value, v))
            yield from self._parts_for(value, next(fitting, None), seen)


def _mistyped_texts(errors: Iterable[ValidationError]) -> Errors:
    for error in errors:
        if error.validator == "type" and isinstance(error.instance, str):
            yield error
        yield from _mistyped_texts(error.context)


@cache
def _validator_class(dialect: Any) -> Any:
    keywords = {
        **{
            key: _limit_refs(dialect.VALIDATORS[key])
            for key in _REFERENCES
            if key in dialect.VALIDATORS
        },
        **{key: _delegate(key) for key in _DELEGATED},
        "patternProperties": _pattern_properties,
        "additionalProperties": _additional_properties,
    }
    extended: Any = validators.extend(dialect, keywords)  # type: ignore[no-untyped-call]
    # The stock `evolve` drops these keywords on entering any schema that has a `$schema`.
    extended.evolve = attrs.evolve
    return extended


def _limit_refs(follow: Callable[..., Errors]) -> Callable[..., Errors]:
    def follow_ref(*arguments: Any) -> Errors:
        _refs_left.set(_refs_left.get() - 1)
        if _refs_left.get() < 0:
            raise UncheckableSchema
        return follow(*arguments)

    return follow_ref


def escape_class_hyphens(pattern: str) -> str:
    r"""JavaScript takes the hyphen in `[\w-.]` as itself, and many real patterns rely on that."""
    return _HYPHEN_BESIDE_A_CLASS.sub(r"\\-", pattern)


@lru_cache(maxsize=4096)
def _matcher(keyword: str, rule: Any) -> Callable[[Any], bool]:
    schema = {keyword: escape_class_hyphens(rule) if keyword == "pattern" else rule}
    return jsonschema_rs.validator_for(schema, validate_formats=True).is_valid


def _delegate(keyword: str) -> Callable[..., Errors]:
    def check(validator: Any, rule: Any, value: Any, schema: Schema) -> Errors:
        if not _matcher(keyword, rule)(value):
            yield ValidationError(f"does not fit {keyword}")

    return check


def _pattern_properties(validator: Any, patterns: Schema, value: Any, schema: Schema) -> Errors:
    for key in value if isinstance(value, dict) else ():
        for pattern, part in patterns.items():
            if _matcher("pattern", pattern)(key):
                yield from validator.descend(value[key], part, path=key, schema_path=pattern)


def _additional_properties(validator: Any, rule: Any, value: Any, schema: Schema) -> Errors:
    patterns = [_matcher("pattern", pattern) for pattern in schema.get("patternProperties", ())]
    for key in value if isinstance(value, dict) else ():
        if key in schema.get("properties", ()) or any(matches(key) for matches in patterns):
            continue
        if rule is False:
            yield ValidationError("is unknown", path=[key])
        else:
            yield from validator.descend(value[key], rule, path=key)


def _explain(error: ValidationError) -> list[Problem]:
    keyword, rule = str(error.validator), error.validator_value
    schema: Any = error.schema
    value: Any = error.instance
    place = _format_path(error.absolute_path)
    if keyword == "required" and isinstance(rule, list):
        fields = schema.get("properties", {})
        return [
            Problem(
                f"{_format_path([*error.absolute_path, name])} is missing.",
                _describe_required(fields.get(name)),
            )
            for name in rule
            if name not in value
        ]
    if keyword == "additionalProperties":
        known = ", ".join(schema.get("properties", ())) or "none"
        return [Problem(f"{place} is not a known field.", f"Leave it out. Known fields: {known}.")]
    wrong = f"{place} is {_abbreviate(value)}."
    if error.validator is None:
        return [Problem(wrong, "It holds something that must be left out.")]
    if error.context:
        return _explain_union(error, wrong)
    if keyword in _EXPECTATIONS:
        return [
            Problem(
                wrong, f"It must be {_describe_rule(keyword, rule)}.{_describe_example(schema)}"
            )
        ]
    return [Problem(wrong, f"It must satisfy {_abbreviate({keyword: rule})}.")]


def _explain_union(error: ValidationError, wrong: str) -> list[Problem]:
    """Explains the errors of the variant that was meant, or lists the types if none was."""
    causes = [cause for cause in error.context if cause.relative_schema_path]
    mistyped = {
        cause.relative_schema_path[0]: cause.validator_value
        for cause in causes
        if cause.validator == "type" and not cause.relative_path
    }
    # A field with one fixed value is how a call says which variant it means.
    others = {cause.relative_schema_path[0] for cause in causes if _is_wrong_discriminator(cause)}
    fitting = [cause for cause in causes if cause.relative_schema_path[0] not in mistyped]
    if meant := [cause for cause in fitting if cause.relative_schema_path[0] not in others]:
        return _explain(max(meant, key=lambda cause: len(cause.relative_path)))
    if tags := [cause for cause in fitting if _is_wrong_discriminator(cause)]:
        allowed = " or ".join(dict.fromkeys(_abbreviate(tag.validator_value) for tag in tags))
        return [Problem(_explain(tags[0])[0].wrong, f"It must be {allowed}.")]
    choices = " or ".join(_abbreviate(name) for name in mistyped.values())
    return [Problem(wrong, f"It must be of type {choices}." if choices else "No value is allowed.")]


def _is_wrong_discriminator(cause: ValidationError) -> bool:
    rule = cause.validator_value
    has_one_choice = cause.validator == "enum" and isinstance(rule, list) and len(rule) == 1
    return len(cause.relative_path) <= 1 and (cause.validator == "const" or has_one_choice)


def _describe_required(field: Any) -> str:
    if not isinstance(field, dict):
        return "It is required."
    rules = [_describe_rule(key, field[key]) for key in ("type", "enum", "pattern") if key in field]
    described = (
        f" ({field['description'][:300]})" if isinstance(field.get("description"), str) else ""
    )
    return f"It is {' and '.join(['required', *rules])}{described}.{_describe_example(field)}"


def _describe_rule(keyword: str, rule: Any) -> str:
    return _EXPECTATIONS[keyword].format(_abbreviate(rule, 600))


def _describe_example(schema: Schema) -> str:
    examples = schema.get("examples")
    return (
        f" Example: {_abbreviate(examples[0])}." if examples and isinstance(examples, list) else ""
    )


def _format_path(path: Iterable[str | int]) -> str:
    steps = "".join(f"[{step}]" if isinstance(step, int) else f".{step[:120]}" for step in path)
    return f"`{steps.removeprefix('.')}`" if steps else "The value"


def _abbreviate(value: Any, longest: int = 120) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= longest else f"{text[:longest]}…"
