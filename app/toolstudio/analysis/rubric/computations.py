"""Recognises tools that only work something out, and so have less to explain than others."""

import re

from toolstudio.analysis.rubric.schema_context import Field, SchemaContext
from toolstudio.analysis.text import names

_OPERAND = re.compile(r"[a-z]\d?|(?:first_|second_)?num(?:ber)?s?\d?")
_ENCODES = re.compile(r"(?<![a-z])(?:encode|hash|md_?5|sha_?\d+)(?![a-z])")
_CALCULATES = frozenset({"calculate", "calculator", "compute", "convert"})
_CLOCK_OR_UUID = re.compile(
    r"(?:(?:get|generate)_)?(?:current_)?(?:date|time|date_?time|timestamp|uuid)"
)
# These numbers pick out something that has to be looked up.
_REFERS = re.compile(r"(?:^|_)(?:id|index|lat|latitude)$")


def takes_operands(name_words: list[str], schema: SchemaContext) -> bool:
    """Whether its arguments are bare operands, as those of `add(a, b)` and `sha256(text)` are."""
    fields = schema.fields
    if len(fields) == 1 and fields[0].key in ("text", "input", "string"):
        return bool(_ENCODES.search("_".join(name_words)))
    # In `click(x, y)` they are a place, and in `get_row(n)` they pick something stored.
    if not fields or schema.keys == {"x", "y"}:
        return False
    for field in fields:
        if not ((field.is_number or field.kind == "array") and _OPERAND.fullmatch(field.key)):
            return False
    is_operation = names.effect_of(name_words) is names.VerbEffect.UNKNOWN or name_words == ["add"]
    return is_operation or not _CALCULATES.isdisjoint(name_words)


def is_self_contained(name_words: list[str], schema: SchemaContext) -> bool:
    """Whether it reads the clock, makes a UUID, or applies a formula to quantities."""
    if _CLOCK_OR_UUID.fullmatch("_".join(name_words)):
        return not any(field.node.is_required for field in schema.fields)
    if _CALCULATES.isdisjoint(name_words):
        return False
    # A choice of currencies needs a rate from somewhere, but a choice of units does not.
    others = [field for field in schema.fields if not field.key.endswith("unit")]
    return bool(others) and all(map(_is_a_quantity, others))


def _is_a_quantity(field: Field) -> bool:
    return field.kind in ("integer", "number", "boolean") and not _REFERS.search(field.key)
