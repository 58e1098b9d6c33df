"""Axis 3: the values that a parameter accepts."""

import re
from collections.abc import Iterator
from contextlib import suppress

from toolstudio.analysis.rubric import fix_builders
from toolstudio.analysis.rubric.context import Field, SchemaContext, ToolContext
from toolstudio.analysis.rubric.example_builders import (
    NUMBER,
    TEXT,
    fields,
    listing,
    taking,
    text,
    with_input,
)
from toolstudio.analysis.rubric.rule import Axis, Finding, Fix, Hit, Hits, rule
from toolstudio.clients.client import Severity
from toolstudio.design.edits import Edit
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import Json, JsonObject, as_list, inline
from toolstudio.schema.walk import DEFINITIONS, Node, is_partial

_QUERY = re.compile(r"(?:search_)?(?:q|query|keywords?|term|question)")
_LISTS_CHOICES = re.compile(
    r"(?i:\b(?:one of|either|allowed values?(?: are)?|valid (?:values|options)(?: are)?|options"
    r"|possible values?(?: are)?|supported values?(?: are)?)):? ?\(?([^.\n)]{3,200})"
    r"|([\w'\"`-]{1,30}(?:(?:, ?| ?/ ?| 또는 )[\w'\"`-]{1,30}){1,12}) 중 (?:하나|택)"
)
_CHOICE_SEPARATOR = re.compile(r",? (?:or|and|또는) |, ?| ?[|/] ?")
_PROSE_EXAMPLE = re.compile(
    r"(?:\b[Ee]xample:|\be\.g\.,?|for example,?|(?<![가-힣])예시?:) ?"
    r"(?:[`'\"]([^`'\"\s]{1,60})[`'\"]|([A-Za-z0-9:+-]{1,40}?))(?=\)|\.?$|\. )"
)
_NUMERIC_BOUNDS = ("maximum", "minimum", "exclusiveMaximum", "exclusiveMinimum")
_BOUNDS = {
    "string": ("maxLength", "pattern", "format"),
    "integer": _NUMERIC_BOUNDS,
    "number": _NUMERIC_BOUNDS,
    "array": ("maxItems",),
}
_RANGES = (("minimum", "maximum"), ("minLength", "maxLength"), ("minItems", "maxItems"))


def _drop_null_default(document: JsonObject, finding: Finding) -> Edit:
    return fix_builders.remove_value(document, finding) if finding.values["value"] == "null" else []


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.4,
    fix=Fix(Message("Remove the default"), _drop_null_default),
    message=Message("The default of `{field}`, `{value}`, does not pass its own schema."),
    reason=Message("Models and some clients send the default, and the call is then refused."),
    bad=taking(vessel=TEXT | {"default": None}),
    good=taking(vessel=TEXT),
)
def default_invalid(tool: ToolContext) -> Hits:
    for side in (tool.input, tool.output):
        for node in side.using("default"):
            if side.refuses(node, node.schema["default"]):
                value = inline(node.schema["default"])[:60]
                yield Hit(f"{node.pointer}/default", side.share, field=node.label, value=value)


def _prose_examples(field: Field) -> Iterator[Json]:
    """Only a lone example of a field with a strict format, where a mismatch is certain."""
    strict = field.has_choices or "pattern" in field.flat or field.kind == "integer"
    for match in _PROSE_EXAMPLE.finditer(field.description if strict else ""):
        written = match[1] or match[2]
        if field.kind == "string":
            yield written
        elif field.kind == "integer" and written.isdigit():
            with suppress(BadInput):
                yield parse(written)


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.4,
    message=Message("The example `{value}` of `{field}` does not pass its own schema."),
    reason=Message("The model copies examples, so a wrong one teaches it to fail."),
    bad=taking(month=text("Example: 2026-03", pattern="^[0-9]{6}$")),
    good=taking(month=text("Example: 202603", pattern="^[0-9]{6}$")),
)
def example_invalid(tool: ToolContext) -> Hits:
    for side in (tool.input, tool.output):
        examples = [
            (f"{node.pointer}/examples/{index}", node, example)
            for node in side.using("examples")
            for index, example in enumerate(as_list(node.schema["examples"]))
        ]
        examples += [
            (f.pointer, f.node, found) for f in side.fields for found in _prose_examples(f)
        ]
        for pointer, node, example in examples:
            if side.refuses(node, example):
                yield Hit(pointer, side.share, field=node.label, value=inline(example)[:60])


def _choices_in_prose(field: Field) -> list[str]:
    match = (
        field.is_free_text
        and _CHOICE_SEPARATOR.search(field.description)
        and _LISTS_CHOICES.search(field.description)
    )
    if not match:
        return []
    listed = [part.strip("'\"` ") for part in _CHOICE_SEPARATOR.split(match[1] or match[2])]
    is_closed = all(re.fullmatch(r"[\w-]+", part) and part != "etc" for part in listed)
    return list(dict.fromkeys(listed)) if is_closed and len(listed) > 1 else []


def _add_enum(document: JsonObject, finding: Finding) -> Edit:
    def with_enum(schema: JsonObject) -> JsonObject:
        choices = finding.values["listed"]
        fits = schema.get("type") == "string" and schema.get("default", choices[0]) in choices
        return schema | {"enum": choices} if fits else schema

    return fix_builders.rewrite(with_enum)(document, finding)


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.35,
    fix=Fix(Message("Make them an enum"), _add_enum, fix_builders.NARROWS_INPUT),
    message=Message("`{field}` lists its choices only in prose: {choices}."),
    reason=Message("An enum is enforced. A list in prose is only a suggestion."),
    bad=taking(state=text("One of open, closed or merged.")),
    good=taking(state=TEXT | {"enum": ["open", "closed", "merged"]}),
)
def choices_only_in_prose(tool: ToolContext) -> Hits:
    for field in tool.input.fields:
        if listed := _choices_in_prose(field):
            label, choices = field.node.label, ", ".join(listed)
            yield Hit(field.pointer, tool.input.share, field=label, choices=choices, listed=listed)


def _is_unbounded(field: Field) -> bool:
    if field.kind not in _BOUNDS or field.has_choices:
        return False
    return field.flat.keys().isdisjoint(_BOUNDS[field.kind])


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.15,
    message=Message("`{field}` has no bound, such as `{bound}`."),
    reason=Message("A bound tells the model what is sensible, and stops what is not."),
    bad=taking(quantity=NUMBER, tags=listing(TEXT)),
    good=taking(quantity=NUMBER | {"minimum": 1, "maximum": 99}, tags=listing(TEXT, maxItems=5)),
)
def parameter_unbounded(tool: ToolContext) -> Hits:
    for field in tool.input.fields:
        if _is_unbounded(field) and not field.is_limit:
            bound = _BOUNDS[field.kind][0]
            yield Hit(field.pointer, tool.input.share, field=field.node.label, bound=bound)


@rule(
    Axis.INPUT,
    Severity.ERROR,
    0.5,
    message=Message("No value can satisfy `{field}`: `{low}` is above `{high}`."),
    reason=Message("Every call that uses the field is refused."),
    bad=taking(quantity=NUMBER | {"minimum": 10, "maximum": 1}),
    good=taking(quantity=NUMBER | {"minimum": 1, "maximum": 10}),
)
def bounds_impossible(tool: ToolContext) -> Hits:
    for node in tool.nodes:
        for low, high in _RANGES if len(node.schema) > 1 else ():
            if low in node.schema and high in node.schema:
                least, most = node.schema[low], node.schema[high]
                if {type(least), type(most)} <= {int, float} and least > most:
                    yield Hit(f"{node.pointer}/{low}", field=node.label, low=low, high=high)


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.2,
    fix=Fix(
        Message("Require at least one character"),
        fix_builders.rewrite(lambda s: s if s.get("maxLength") == 0 else s | {"minLength": 1}),
        fix_builders.NARROWS_INPUT,
    ),
    message=Message("`{field}` may be blank."),
    reason=Message("A blank query matches everything or nothing, and neither is what was asked."),
    bad=taking(["query"], query=TEXT),
    good=taking(["query"], query=TEXT | {"minLength": 1}),
)
def query_may_be_blank(tool: ToolContext) -> Hits:
    for field in tool.input.fields:
        is_query = field.kind == "string" and _QUERY.fullmatch(field.key) and field.node.is_required
        if is_query and not (field.flat.get("minLength") or "pattern" in field.flat):
            yield Hit(field.pointer, tool.input.share, field=field.node.label)


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.3,
    message=Message("`{field}` has no `maximum`, so one call can flood the context."),
    reason=Message("A model that is asked for everything will ask for ten thousand rows."),
    bad=taking(limit=NUMBER),
    good=taking(limit=NUMBER | {"maximum": 50}),
)
def limit_without_maximum(tool: ToolContext) -> Hits:
    for field in tool.input.fields:
        is_capped = field.has_choices or "maximum" in field.flat or "exclusiveMaximum" in field.flat
        if field.is_limit and field.is_top_level and not is_capped:
            yield Hit(field.pointer, field=field.node.label)


def open_objects(side: SchemaContext) -> list[Node]:
    """Objects that take fields they do not declare, and could simply be closed."""
    closing = ("additionalProperties", "unevaluatedProperties")
    is_composed = any("allOf" in node.schema for node in side.nodes)
    return [
        node
        for node in side.nodes
        if ("properties" in node.schema or node.parent is None)
        and all(node.schema.get(keyword, True) is True for keyword in closing)
        and not is_partial(node)
        and not (is_composed and node.keyword in DEFINITIONS)
    ]


REFUSE_UNKNOWN = Fix(
    Message("Refuse unknown fields"),
    fix_builders.add_keywords(additionalProperties=False),
    fix_builders.NARROWS_INPUT,
)


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.15,
    fix=REFUSE_UNKNOWN,
    message=Message("Unknown fields are accepted here."),
    reason=Message("A misspelt argument is then ignored, and the call seems to have worked."),
    bad=taking(query=TEXT),
    good=with_input(fields(query=TEXT) | {"additionalProperties": False}),
)
def unknown_fields_accepted(tool: ToolContext) -> Hits:
    for node in open_objects(tool.input):
        if node.parent is None or node.schema["properties"]:
            yield Hit(node.pointer, tool.input.share if node.parent else 1)


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.35,
    fix=Fix(
        Message("Split it at the commas"),
        fix_builders.rewrite(lambda choices: list(dict.fromkeys(re.split(", +", choices[0])))),
        fix_builders.CHANGES_INPUT,
    ),
    message=Message("The only allowed value of `{field}` has commas in it. Are these several?"),
    reason=Message("As written, only the whole text with its commas is accepted."),
    bad=taking(size=TEXT | {"enum": ["small, medium, large"]}),
    good=taking(size=TEXT | {"enum": ["small", "medium", "large"]}),
)
def choices_run_together(tool: ToolContext) -> Hits:
    for node in tool.input.using("enum"):
        match node.schema["enum"]:
            case [str(only)] if ", " in only:
                yield Hit(f"{node.pointer}/enum", tool.input.share, field=node.label)


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.2,
    message=Message(
        "`{format}` is not the name of a format. Use one such as `date`, or a pattern."
    ),
    reason=Message("A format that nobody knows is not checked."),
    bad=taking(day=TEXT | {"format": "YYYY-MM-DD"}),
    good=taking(day=TEXT | {"format": "date"}),
)
def format_is_no_name(tool: ToolContext) -> Hits:
    for node in tool.input.using("format"):
        name = node.schema["format"]
        if isinstance(name, str) and re.search(r"[^\w-]|[^ -~]|[A-Z]{2}|yyyy", name):
            yield Hit(f"{node.pointer}/format", tool.input.share, format=name[:40])
