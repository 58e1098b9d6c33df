"""Axis 3: each parameter is named, typed and explained."""

import re

from toolstudio.analysis.rubric import fix_builders
from toolstudio.analysis.rubric.context import Field, ToolContext
from toolstudio.analysis.rubric.example_builders import (
    TEXT,
    definition,
    fields,
    taking,
    text,
    toolset,
)
from toolstudio.analysis.rubric.rule import Axis, Finding, Fix, Hit, Hits, rule
from toolstudio.analysis.rubric.summary import ToolsetContext
from toolstudio.analysis.text import phrases
from toolstudio.analysis.text.words import added_terms, language, terms
from toolstudio.clients.client import Severity
from toolstudio.design import schema_edits
from toolstudio.design.edits import Edit
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import JsonObject, as_list, as_object
from toolstudio.schema.walk import is_partial

_VAGUE = re.compile(
    r"[a-pr-w]|(?:arg|param|var|val|field|input|data|obj|foo|tmp|str)\d*|input_value"
)
_HAS_A_FORMAT = re.compile(
    r"(?:^|_)(?:date|time|timestamp|since|until|ymd|month|id|code|cd|phone|sku|isbn|cron|duration)$"
)
_SAYS_OPTIONAL = re.compile(
    r"(?i)^\W{0,2}optional\b|\(optional\)|\. optional\."
    r"|^\W{0,2}선택(?: ?사항|[.:)\]])|\(선택\)|생략 가능"
)
_SAYS_REQUIRED = re.compile(
    r"(?i)^\W{0,2}required[.:)\]]|\(required\)|\. required\.|^\W{0,2}필수[.:)\]]|\(필수\)"
)
_PLAIN = re.compile(
    r"(?:^|_)(?:filename|name|title|text|description|query|keyword|content|message|comment|url"
    r"|email|rows|cols|columns|limit|id|pid|path|author|lat|latitude|lon|longitude)$"
)
_CONSTRAINTS = frozenset({"enum", "const", "allOf", "$ref", "$dynamicRef", "not"})
_MOST_PARAMETERS = 12


def _is_explained(tool: ToolContext, field: Field) -> bool:
    """In its own description, or in a list of arguments in the tool's."""
    if field.description or "const" in field.flat:
        return True
    listed = rf"(?m)^[\s*`-]{{0,12}}{re.escape(field.node.name)}`?(?: \([^)]{{0,40}}\))? ?[:-] \S"
    return field.node.name in tool.description and bool(re.search(listed, tool.description))


def _speaks_for_itself(field: Field) -> bool:
    """Its name, its choices, its own fields or the object around it tell most of its meaning."""
    is_structured = field.kind == "union" or "properties" in field.flat or "items" in field.flat
    is_plain = field.kind == "boolean" or field.has_choices or _PLAIN.search(field.key)
    is_nested = sum(bool(node.name) for node in field.node.lineage()) > 1
    return bool(is_plain or is_structured or is_nested)


def _undescribed(tool: ToolContext, *, plain: bool) -> Hits:
    for field in tool.input.fields:
        if not _is_explained(tool, field) and _speaks_for_itself(field) == plain:
            yield Hit(field.pointer, tool.input.share, field=field.node.label)


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.75,
    message=Message("`{field}` has no description."),
    reason=Message("The model must guess the meaning, unit and format from the name alone."),
    bad=taking(district=TEXT),
    good=taking(district=text("Where the buyer lives, as a borough's name.")),
)
def parameter_undescribed(tool: ToolContext) -> Hits:
    return _undescribed(tool, plain=False)


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.6,
    message=Message("`{field}` has no description."),
    reason=Message("Its name or its place says much, but not what is expected or what it changes."),
    bad=taking(query=TEXT),
    good=taking(query=text("Words from the part's name or maker.")),
)
def plain_parameter_undescribed(tool: ToolContext) -> Hits:
    return _undescribed(tool, plain=True)


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.45,
    message=Message("The description of `{field}` only restates its name."),
    reason=Message(
        "Say what the name cannot: the unit, the format, or where the value comes from."
    ),
    bad=taking(district=text("The district value.")),
    good=taking(district=text("Where the buyer lives, as a borough's name.")),
)
def parameter_description_hollow(tool: ToolContext) -> Hits:
    for field in tool.input.fields:
        is_short = 0 < len(field.description) < 120 and "examples" not in field.flat
        if is_short and not added_terms(field.description, frozenset(terms(field.key))):
            yield Hit(field.pointer, tool.input.share, field=field.node.label)


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.5,
    message=Message("`{field}` has no type."),
    reason=Message("Some clients send an untyped argument as text, even a number or an object."),
    bad=taking(weather={"description": "Conditions at the hive."}),
    good=taking(weather=text("Conditions at the hive.")),
)
def parameter_untyped(tool: ToolContext) -> Hits:
    for field in tool.input.fields:
        if field.kind == "any" and "type" not in field.flat and _CONSTRAINTS.isdisjoint(field.flat):
            yield Hit(field.pointer, tool.input.share, field=field.node.label)


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.45,
    message=Message("The name `{field}` does not say what it holds."),
    reason=Message("The model writes the name just before the value, so it is the nearest hint."),
    bad=taking(arg1=TEXT),
    good=taking(region_code=TEXT),
)
def parameter_name_vague(tool: ToolContext) -> Hits:
    for field in tool.input.fields:
        is_bare = field.key in ("q", "code", "value", "type") and not field.description
        if field.is_top_level and (is_bare or _VAGUE.fullmatch(field.key)):
            yield Hit(field.pointer, tool.input.share, field=field.node.label)


def needs_format(field: Field) -> bool:
    formatted = "pattern" in field.flat or "format" in field.flat or _HAS_A_FORMAT.search(field.key)
    return field.kind == "string" and not field.has_choices and bool(formatted)


def has_example(field: Field) -> bool:
    shown = field.flat.get("examples") or field.flat.get("example") or field.flat.get("default")
    return bool(shown or phrases.EXAMPLE.search(field.description))


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.3,
    message=Message("The format of `{field}` matters, so give an example."),
    reason=Message("Models copy an example more reliably than they follow a rule."),
    bad=taking(start_date=text("First day of the stay.")),
    good=taking(start_date=text("First day of the stay.", examples=["2026-03-14"])),
)
def example_missing(tool: ToolContext) -> Hits:
    for field in tool.input.fields:
        if (
            needs_format(field)
            and not has_example(field)
            and language(field.description) != "other"
        ):
            yield Hit(field.pointer, tool.input.share, field=field.node.label)


def _follow_the_prose(document: JsonObject, finding: Finding) -> Edit:
    return schema_edits.set_required(
        document, fix_builders.place(finding), finding.values["required"]
    )


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.4,
    fix=Fix(Message("Make the schema agree"), _follow_the_prose, fix_builders.CHANGES_INPUT),
    message=Message(
        "The description of `{field}` and the schema disagree on whether it is required."
    ),
    reason=Message("The model gets two opposite messages, and may follow either."),
    bad=taking(["note"], note=text("Optional. Shown to the courier.")),
    good=taking([], note=text("Optional. Shown to the courier.")),
)
def required_contradicts_prose(tool: ToolContext) -> Hits:
    for field in tool.input.fields:
        opposite = _SAYS_OPTIONAL if field.node.is_required else _SAYS_REQUIRED
        if opposite.search(field.description):
            required = not field.node.is_required
            yield Hit(field.pointer, tool.input.share, field=field.node.label, required=required)


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.15,
    message=Message("No argument is marked as required. Mark those that are, or give defaults."),
    reason=Message("Without `required`, a call with no arguments at all is valid."),
    bad=taking(order_number=TEXT),
    good=taking(["order_number"], order_number=TEXT),
)
def required_unstated(tool: ToolContext) -> Hits:
    top = [field for field in tool.input.fields if field.is_top_level]
    explained = ("default" in f.flat or _SAYS_OPTIONAL.search(f.description) for f in top)
    is_stated = not tool.input.schema.keys().isdisjoint(("required", "anyOf", "oneOf"))
    if top and not is_stated and not tool.is_listing and not any(explained):
        yield Hit("/inputSchema")


def _drop_unknown_names(schema: JsonObject) -> JsonObject:
    declared = as_object(schema.get("properties"))
    return schema | {"required": [n for n in schema["required"] if str(n) in declared]}


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.4,
    fix=Fix(
        Message("Take it out of `required`"),
        fix_builders.rewrite(_drop_unknown_names, levels_up=2),
        fix_builders.CHANGES_INPUT,
    ),
    message=Message("`{name}` is required, but there is no such field."),
    reason=Message("The model cannot know what to send, and Gemini refuses the whole request."),
    bad=taking(["order_number", "year"], order_number=TEXT),
    good=taking(["order_number"], order_number=TEXT),
)
def required_field_unknown(tool: ToolContext) -> Hits:
    for node in tool.nodes:
        if "required" in node.schema and not is_partial(node):
            declared = as_object(node.schema.get("properties"))
            for index, name in enumerate(as_list(node.schema["required"])):
                if isinstance(name, str) and name not in declared:
                    yield Hit(f"{node.pointer}/required/{index}", name=name)


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.3,
    message=Message("{count} arguments are many. Drop those that are there just in case."),
    reason=Message("Each one costs tokens, and is one more chance to call the tool wrongly."),
    bad=taking(**{f"option_{number}": TEXT for number in range(13)}),
    good=taking(query=TEXT),
)
def too_many_parameters(tool: ToolContext) -> Hits:
    count = sum(field.is_top_level for field in tool.input.fields)
    if count > _MOST_PARAMETERS:
        yield Hit("/inputSchema", count / _MOST_PARAMETERS - 0.5, count=count)


_NEEDS_CODE = fields(["region_code"], region_code=TEXT)


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.5,
    spans_tools=True,
    message=Message("Say where `{field}` comes from, or which tool to call first to find it."),
    reason=Message("A model that does not know a code or an id will invent one."),
    bad=toolset(definition("get_trades", inputSchema=_NEEDS_CODE)),
    good=toolset(
        definition("get_trades", "Call search_regions first.", inputSchema=_NEEDS_CODE),
        definition("search_regions"),
    ),
)
def id_without_source(catalog: ToolsetContext) -> Hits:
    for index, tool in enumerate(catalog.tools):
        if tool.opaque_ids and tool.mentioned.isdisjoint(catalog.names):
            for opaque in tool.opaque_ids:
                if not opaque.is_sourced:
                    yield Hit(opaque.pointer, opaque.share, index, field=opaque.label)
