"""Says what is wrong with a value, in words that a model can act on."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from jsonschema import ValidationError

from toolstudio.schema.json_values import JsonObject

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


@dataclass(frozen=True)
class Problem:
    wrong: str
    right: str

    def __str__(self) -> str:
        return f"{self.wrong} {self.right}"


def explain(error: ValidationError) -> list[Problem]:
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
    if keyword in ("unevaluatedProperties", "unevaluatedItems"):
        return [Problem(f"{place} is not expected here.", "Leave it out.")]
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
        return explain(max(meant, key=lambda cause: len(cause.relative_path)))
    if tags := [cause for cause in fitting if _is_wrong_discriminator(cause)]:
        allowed = " or ".join(dict.fromkeys(_abbreviate(tag.validator_value) for tag in tags))
        return [Problem(explain(tags[0])[0].wrong, f"It must be {allowed}.")]
    choices = " or ".join(dict.fromkeys(map(_abbreviate, mistyped.values())))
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


def _describe_example(schema: JsonObject) -> str:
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
