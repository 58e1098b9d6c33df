"""Axis 3: numbers and sizes have a unit, and a bound where its absence can do harm."""

import re

from toolstudio.analysis.rubric import fix_builders
from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import NUMBER, TEXT, listing, taking
from toolstudio.analysis.rubric.rule import Axis, Fix, Hit, Hits, Kind, rule
from toolstudio.analysis.rubric.schema_context import Field
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.analysis.text.names import VerbEffect
from toolstudio.analysis.text.words import language
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import Json, as_list

# JavaScript holds every number as a double, which is exact up to here.
_LARGEST_EXACT = 2**53
_ALL_BOUNDS = {
    "maximum",
    "minimum",
    "exclusiveMaximum",
    "exclusiveMinimum",
    "maxLength",
    "maxItems",
}
# What the form calls each keyword.
_CONTROLS = {
    "minimum": Message("Minimum"),
    "maximum": Message("Maximum"),
    "minLength": Message("Shortest length"),
    "maxLength": Message("Longest length"),
    "minItems": Message("Fewest items"),
    "maxItems": Message("Most items"),
}
_RANGES = (("minimum", "maximum"), ("minLength", "maxLength"), ("minItems", "maxItems"))
_QUERY = re.compile(r"(?:search_)?(?:q|query|keywords?|term|question)")
# Numbers that decide how much is spent, made or fetched.
_COSTLY = re.compile(r"(?:^|_)(?:amount|quantity|qty|depth|replicas|iterations)$|^num_|^count$")
_BATCH = re.compile(r"(?:^|_)(?:ids|urls|paths|files|recipients|emails|queries|symbols)$")
_QUANTITY = re.compile(
    r"(?:^|_)(?:timeout|duration|delay|interval|ttl|wait|wait_time|sleep|max_age|radius|distance)$"
)
_UNIT = re.compile(
    r"(?i)second|mill?is|minute|hour|\bday|week|month|year|met(?:er|re)|mile|pixel|frame|tick|beat|point"
    r"|degree|block|unit|inch|feet|(?<![a-z])(?:ms|s|secs?|mins?|k?m|cm|mm|px|pt)\b"
    r"|초|분|시간|일\b|일\s|단위|미터|픽셀"
)
_LONG_ID = re.compile(r"(?i)64[- ]?(?:bit|비트)|snowflake|\b\d{17,}\b")


def _is_inexact(value: Json) -> bool:
    return isinstance(value, int | float) and abs(value) > _LARGEST_EXACT


def _missing_cap(tool: ToolShape, field: Field) -> str | None:
    """Returns the keyword that would bound a field, if a large value of it could do harm."""
    is_count = field.is_number and _COSTLY.search(field.key)
    is_batch = field.kind == "array" and _BATCH.search(field.key)
    if not (is_count or is_batch) or field.is_limit or field.key.startswith("min_"):
        return None
    if is_count:
        # A calculator may take any amount, but a payment may not. A depth in metres is no count.
        is_spent = tool.named_effect is VerbEffect.HARD_TO_UNDO or not field.key.endswith("amount")
        is_length = field.key.endswith("depth") and _UNIT.search(field.description)
        return "maximum" if is_spent and not is_length and not field.is_capped("maximum") else None
    # Each id or address in a list is one more thing that the call fetches, sends or destroys.
    # A list that is optional, or stands beside a limit, only filters what the call does.
    is_work = field.node.is_required and not tool.has_limit
    can_harm = tool.named_effect in (VerbEffect.READS, VerbEffect.HARD_TO_UNDO)
    return "maxItems" if is_work and can_harm and not field.is_capped("maxItems") else None


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.2,
    kind=Kind.UNMET,
    control="{at}/{keyword}",
    message=Message("Nothing limits `{field}`, so one call can do too much. Set “{control}”."),
    reason=Message("A bound tells the model what is sensible, and stops what is not."),
    bad=taking(["order_ids"], quantity=NUMBER, order_ids=listing(TEXT)),
    good=taking(
        ["order_ids"],
        quantity=NUMBER | {"minimum": 1, "maximum": 99},
        order_ids=listing(TEXT, maxItems=5),
    ),
)
def parameter_unbounded(tool: ToolShape) -> Hits:
    for field in tool.input.top_fields:
        if keyword := _missing_cap(tool, field):
            label, control = field.node.label, _CONTROLS[keyword]
            yield Hit(
                field.pointer, tool.input.share, field=label, keyword=keyword, control=control
            )


@rule(
    Axis.INPUT,
    Severity.ERROR,
    0.5,
    message=Message("No value can satisfy `{field}`: “{low}” is above “{high}”."),
    reason=Message("Every call that uses the field is refused."),
    bad=taking(quantity=NUMBER | {"minimum": 10, "maximum": 1}),
    good=taking(quantity=NUMBER | {"minimum": 1, "maximum": 10}),
)
def bounds_impossible(tool: ToolShape) -> Hits:
    for node in tool.input.using_any(_ALL_BOUNDS) + tool.listed_output.using_any(_ALL_BOUNDS):
        for low, high in _RANGES:
            if low in node.schema and high in node.schema:
                least, most = node.schema[low], node.schema[high]
                if {type(least), type(most)} <= {int, float} and least > most:
                    yield Hit(
                        f"{node.pointer}/{low}",
                        field=node.label,
                        low=_CONTROLS[low],
                        high=_CONTROLS[high],
                    )


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.12,
    kind=Kind.UNMET,
    control="{at}/minLength",
    fix=Fix(
        Message("Require at least one character"),
        fix_builders.rewrite(lambda s: s if s.get("maxLength") == 0 else s | {"minLength": 1}),
        fix_builders.NARROWS_INPUT,
    ),
    message=Message("Set “Shortest length” of `{field}` to 1, so that a blank search is refused."),
    reason=Message("A blank query matches everything or nothing, and neither is what was asked."),
    bad=taking(["query"], query=TEXT),
    good=taking(["query"], query=TEXT | {"minLength": 1}),
)
def query_may_be_blank(tool: ToolShape) -> Hits:
    for field in tool.input.fields:
        is_query = field.kind == "string" and _QUERY.fullmatch(field.key) and field.node.is_required
        may_be_blank = is_query and not (field.flat.get("minLength") or "pattern" in field.flat)
        # A question that is written down, as for a poll, is no search.
        is_kept = field.key == "question" and tool.named_effect >= VerbEffect.WRITES
        if may_be_blank and not is_kept:
            yield Hit(field.pointer, tool.input.share, field=field.node.label)


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.15,
    kind=Kind.UNMET,
    control="{at}/maximum",
    message=Message("Set a “Maximum” for `{field}`, or one call can flood the context."),
    reason=Message("A model that is asked for everything will ask for ten thousand rows."),
    bad=taking(limit=NUMBER),
    good=taking(limit=NUMBER | {"maximum": 50}),
)
def limit_without_maximum(tool: ToolShape) -> Hits:
    for field in tool.input.limits:
        if field.is_top_level and not field.is_capped("maximum"):
            yield Hit(field.pointer, field=field.node.label)


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.3,
    fix=Fix(Message("Remove the bound"), fix_builders.remove_value, fix_builders.CHANGES_INPUT),
    message=Message("A bound of `{field}` is too large to limit anything. Lower it, or remove it."),
    reason=Message(
        "Some model APIs refuse every request while a schema holds a number this large."
    ),
    bad=taking(fee=NUMBER | {"maximum": 2**63 - 1}),
    good=taking(fee=NUMBER | {"maximum": 1_000_000}),
)
def bound_too_large(tool: ToolShape) -> Hits:
    for node in tool.input.using_any(_ALL_BOUNDS):
        for keyword in sorted(node.schema.keys() & _ALL_BOUNDS):
            if _is_inexact(node.schema[keyword]):
                yield Hit(f"{node.pointer}/{keyword}", tool.input.share, field=node.label)


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.4,
    control="{at}:kind",
    message=Message("`{field}` is a long id, which JavaScript rounds as a number. Make it text."),
    reason=Message(
        "Above 2^53 a client changes the last digits, and the call reaches another record."
    ),
    bad=taking(memo_id=NUMBER | {"examples": [812345678901234567]}),
    good=taking(memo_id=TEXT | {"examples": ["812345678901234567"]}),
)
def long_id_as_number(tool: ToolContext) -> Hits:
    for field in tool.input.numbers:
        if field.key.rpartition("_")[2] == "id":
            shown = [field.flat.get("default"), *as_list(field.flat.get("examples"))]
            if any(map(_is_inexact, shown)) or _LONG_ID.search(tool.explanation(field)):
                yield Hit(field.pointer, tool.input.share, field=field.node.label)


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.25,
    kind=Kind.UNMET,
    control="{at}/description",
    message=Message("Say the unit of `{field}`, in its name or its description."),
    reason=Message(
        "A model that means seconds gives up too soon on a server that reads milliseconds."
    ),
    bad=taking(timeout=NUMBER | {"description": "How long to wait."}),
    good=taking(timeout=NUMBER | {"description": "How long to wait, in seconds."}),
)
def unit_unstated(tool: ToolContext) -> Hits:
    for field in tool.input.numbers:
        if _QUANTITY.search(field.key):
            # An argument without a description has a finding of its own.
            said = tool.explanation(field)
            around = tool.description if field.node.name in tool.prose.arguments else ""
            is_stated = _UNIT.search(f"{said} {around}") or any(
                "unit" in key for key in tool.input.keys
            )
            if said and not is_stated and language(said) != "other":
                yield Hit(field.pointer, tool.input.share, field=field.node.label)
