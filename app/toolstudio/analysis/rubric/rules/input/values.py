"""Axis 3: the values that a parameter accepts."""

import re
from collections.abc import Iterator
from contextlib import suppress

from toolstudio.analysis.rubric import fix_builders
from toolstudio.analysis.rubric.example_builders import (
    TEXT,
    fields,
    listing,
    taking,
    text,
    with_input,
)
from toolstudio.analysis.rubric.rule import Axis, Finding, Fix, Hit, Hits, Kind, rule
from toolstudio.analysis.rubric.schema_context import Field, SchemaContext
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.analysis.text.words import has_any
from toolstudio.clients.client import Severity
from toolstudio.design.edits import Edit
from toolstudio.design.tool import document_pointer
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import Json, JsonObject, as_list, inline
from toolstudio.schema.shape import type_of, types
from toolstudio.schema.walk import DEFINITIONS, Node, is_partial

_LISTS_CHOICES = re.compile(
    r"(?i:\b(?:one of|either|allowed values?(?: are)?|valid (?:values|options)(?: are)?|options"
    r"|possible values?(?: are)?|supported values?(?: are)?)):? ?\(?([^.\n)]{3,200})"
    r"|([\w'\"`-]{1,30}(?:(?:, ?| ?/ ?| 또는 )[\w'\"`-]{1,30}){1,12}) 중 (?:하나|택)"
)
_CHOICE_CUES = ("one of", "either", "options", " value", " 중 ")
_CHOICE_SEPARATOR = re.compile(r",? (?:or|and|또는) |, ?| ?[|/] ?")
_PROSE_EXAMPLE = re.compile(
    r"(?:\b[Ee]xample:|\be\.g\.,?|for example,?|(?<![가-힣])예시?:) ?"
    r"(?:[`'\"]([^`'\"\s]{1,60})[`'\"]|([A-Za-z0-9:+-]{1,40}?))(?=\)|\.?$|\. )"
)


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
def default_invalid(tool: ToolShape) -> Hits:
    for side in (tool.input, tool.output):
        for node in side.using("default"):
            if side.refuses(node, node.schema["default"]):
                value = inline(node.schema["default"])[:60]
                yield Hit(f"{node.pointer}/default", side.share, field=node.label, value=value)


def _has_a_strict_example(field: Field) -> bool:
    """Only in a field with a strict format is a mismatch certain."""
    is_strict = field.has_choices or "pattern" in field.flat or field.kind == "integer"
    return is_strict and has_any(field.description, ("xample", "e.g.", "예"))


def _prose_examples(field: Field) -> Iterator[Json]:
    for match in _PROSE_EXAMPLE.finditer(field.description):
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
    control="{holder}/{keyword}",
    message=Message("The example `{value}` of `{field}` does not pass its own schema."),
    reason=Message("The model copies examples, so a wrong one teaches it to fail."),
    bad=taking(month=text("Example: 2026-03", pattern="^[0-9]{6}$")),
    good=taking(month=text("Example: 202603", pattern="^[0-9]{6}$")),
)
def example_invalid(tool: ToolShape) -> Hits:
    for side in (tool.input, tool.output):
        examples = [
            (f"{node.pointer}/examples/{index}", node, example)
            for node in side.using("examples")
            for index, example in enumerate(as_list(node.schema["examples"]))
        ]
        for field in filter(_has_a_strict_example, side.fields):
            examples += [(field.pointer, field.node, found) for found in _prose_examples(field)]
        for pointer, node, example in examples:
            if side.refuses(node, example):
                keyword = "description" if pointer == node.pointer else "examples"
                yield Hit(
                    pointer,
                    side.share,
                    field=node.label,
                    value=inline(example)[:60],
                    holder=document_pointer(node.pointer),
                    keyword=keyword,
                )


def _choices_in_prose(field: Field) -> list[str]:
    match = (
        field.is_free_text
        # A name or an id is free text even where its description lists the kinds that it names.
        and field.key not in ("name", "title", "query")
        and not (field.key.endswith("_id") and "either" in field.description)
        and "comma" not in field.description
        and has_any(field.description.lower(), _CHOICE_CUES)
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
    0.3,
    kind=Kind.UNMET,
    control="{at}/enum",
    fix=Fix(Message("Make them an enum"), _add_enum, fix_builders.NARROWS_INPUT),
    message=Message(
        "`{field}` lists its choices only in prose: {choices}. Add them as allowed values."
    ),
    reason=Message("An enum is enforced. A list in prose is only a suggestion."),
    bad=taking(state=text("One of open, closed or merged.")),
    good=taking(state=TEXT | {"enum": ["open", "closed", "merged"]}),
)
def choices_only_in_prose(tool: ToolShape) -> Hits:
    for field in tool.input.fields:
        if listed := _choices_in_prose(field):
            label, choices = field.node.label, ", ".join(listed)
            yield Hit(field.pointer, tool.input.share, field=label, choices=choices, listed=listed)


def open_objects(side: SchemaContext) -> list[Node]:
    """Objects that take fields they do not declare, and could simply be closed."""
    is_composed = "allOf" in side.keywords
    return [
        node
        for node in side.nodes
        if ("properties" in node.schema or node.parent is None)
        and node.schema.get("additionalProperties", True) is True
        and node.schema.get("unevaluatedProperties", True) is True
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
    0.08,
    kind=Kind.UNMET,
    control="{at}/additionalProperties",
    fix=REFUSE_UNKNOWN,
    message=Message("Tick “Refuse unknown fields”, so that a misspelt argument is noticed."),
    reason=Message("A misspelt argument is then ignored, and the call seems to have worked."),
    bad=taking(query=TEXT),
    good=with_input(fields(query=TEXT) | {"additionalProperties": False}),
)
def unknown_fields_accepted(tool: ToolShape) -> Hits:
    used = set(tool.input.used_nodes)
    for node in open_objects(tool.input):
        if node.parent is None or (node in used and node.schema["properties"]):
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
def choices_run_together(tool: ToolShape) -> Hits:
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
def format_is_no_name(tool: ToolShape) -> Hits:
    for node in tool.input.using("format"):
        name = node.schema["format"]
        if isinstance(name, str) and re.search(r"[^\w-]|[^ -~]|[A-Z]{2}|yyyy", name):
            yield Hit(f"{node.pointer}/format", tool.input.share, format=name[:40])


@rule(
    Axis.INPUT,
    Severity.ERROR,
    0.5,
    message=Message("No allowed value of `{field}` is of its type, so nothing can be sent."),
    reason=Message("Some model APIs refuse the request. A list's choices belong on its items."),
    bad=taking(days=listing(TEXT, enum=["sat", "sun"])),
    good=taking(days=listing(TEXT | {"enum": ["sat", "sun"]})),
)
def choices_contradict_type(tool: ToolShape) -> Hits:
    for node in tool.input.using("enum"):
        choices, declared = as_list(node.schema["enum"]), types(node.schema)
        if choices and declared and not any(_is_of_type(choice, declared) for choice in choices):
            yield Hit(f"{node.pointer}/enum", field=node.label)


def _is_of_type(value: Json, declared: list[str]) -> bool:
    numbers = {"integer", "number"}
    return type_of(value) in declared or (
        type_of(value) in numbers and not numbers.isdisjoint(declared)
    )


def _without_repeats(choices: Json) -> list[Json]:
    return list({repr(choice): choice for choice in as_list(choices)}.values())


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.2,
    fix=Fix(Message("Remove the repeats"), fix_builders.rewrite(_without_repeats)),
    message=Message("An allowed value of `{field}` is listed twice."),
    reason=Message("Clients that check schemas against draft 7, such as VS Code, refuse the tool."),
    bad=taking(fibre=TEXT | {"enum": ["wool", "silk", "wool"]}),
    good=taking(fibre=TEXT | {"enum": ["wool", "silk"]}),
)
def choices_repeated(tool: ToolShape) -> Hits:
    for node in tool.input.using("enum"):
        choices = as_list(node.schema["enum"])
        if len(set(map(repr, choices))) < len(choices):
            yield Hit(f"{node.pointer}/enum", field=node.label)
