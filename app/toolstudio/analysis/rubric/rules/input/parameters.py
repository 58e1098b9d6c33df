"""Axis 3: each parameter is named, typed and explained."""

import re
from collections import Counter
from functools import lru_cache

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import (
    TEXT,
    definition,
    fields,
    taking,
    text,
    toolset,
)
from toolstudio.analysis.rubric.rule import Axis, Hit, Hits, Kind, rule
from toolstudio.analysis.rubric.schema_context import Field
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.analysis.rubric.toolset_context import ToolsetContext
from toolstudio.analysis.text import mentions, phrases
from toolstudio.analysis.text.names import VerbEffect
from toolstudio.analysis.text.words import (
    added_terms,
    language,
    stem,
    terms,
    words,
)
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import as_object

_VAGUE = re.compile(r"(?:arg|param|var|val|obj|foo|tmp|str)\d*|(?:field|input|data)\d+|input_value")
_HAS_A_FORMAT = re.compile(r"(?:^|_)(?:date|time|datetime|timestamp|ymd|month|cron|duration)$")
_NEEDS_TELLING = re.compile(rf"{_HAS_A_FORMAT.pattern}|_ids?$")
_SPEAKS_OF_TIME = re.compile(r"(?i)\b(?:date|time|day)|날짜|시각|일시")
# A name of several words that ends in its unit, or says which file or address is meant.
_NAME_SAYS_ALL = re.compile(
    r"_(?:[kcm]?m|kg|px|pt|ms|seconds|minutes|hours|days|filename|url|email)$"
)
_SHOWN = re.compile(r"\d|['\"`]\w")
_PLAIN = re.compile(
    r"(?:^|_)(?:filename|name|title|text|description|query|keyword|content|message|comment|url"
    r"|email|rows|cols|columns|limit|id|pid|path|author|lat|latitude|lon|longitude)$"
)
_WORDING = re.compile(
    r"(?:^|_)(?:name|title|text|description|content|message|comment|reason|url|email)$"
)
_CONVENTIONAL = re.compile(r"page|offset|limit|year|host|(?:\w+_)?port|(?:old|new)_name")
_CONSTRAINTS = frozenset({"enum", "const", "allOf", "$ref", "$dynamicRef", "not"})
# One description under this many differently named fields is about none of them.
_PASTED_IN = 3


def _is_explained(tool: ToolContext, field: Field) -> bool:
    """In its own description, by its name, or in a sentence of the tool's."""
    if field.description or "const" in field.flat or _needs_no_words(tool, field):
        return True
    if _leaves_little_to_say(field) or _is_evident_wording(tool, field):
        return True
    # A sentence that mentions an object does not tell what goes into it.
    name = field.node.name.lower()
    is_mentioned = field.kind != "object" and name in tool.lower_description
    return is_mentioned and any(
        sentence.credit > 1 and name in mentions.identifiers(sentence.text.lower())
        for sentence in tool.prose.sentences
    )


def _needs_no_words(tool: ToolContext, field: Field) -> bool:
    """Whether the tool lists it, its name says all, or it means the same in every tool."""
    if field.node.name in tool.prose.arguments or _NAME_SAYS_ALL.search(field.key):
        return True
    # An operand such as `a` or `x` is explained by the operation.
    is_operand = len(field.node.name) == 1 and field.is_number
    is_conventional = field.is_limit or bool(_CONVENTIONAL.fullmatch(field.key))
    return (is_operand and tool.prose.has_purpose) or tool.takes_operands or is_conventional


def _is_evident_wording(tool: ToolContext, field: Field) -> bool:
    """Whether it holds words or an address, and the tool shows which."""
    if field.kind != "string" or not _WORDING.search(field.key):
        return False
    # A `title` is that of the thing that is being written, or of the object that holds it.
    has_an_owner = tool.named_effect >= VerbEffect.WRITES or _is_nested(field)
    if has_an_owner and "_" not in field.key:
        return True
    # "Fetches the content of a URL" explains `url`, and `search_by_title` explains `title`.
    said = set(map(stem, words(f"{tool.name} {tool.prose.opening}")))
    return set(terms(field.key) or map(stem, words(field.key))) <= said


def _leaves_little_to_say(field: Field) -> bool:
    """Whether its own fields, its choices or a name of several words tell a model enough."""
    parts = as_object(field.flat.get("properties")).values()
    if parts and all("description" in as_object(part) for part in parts):
        return True
    is_closed = field.has_choices or field.kind == "boolean"
    is_closed = is_closed or "enum" in as_object(field.flat.get("items"))
    is_spelled_out = "_" in field.key
    if field.is_top_level or not _is_nested(field):
        return is_closed and is_spelled_out
    is_text = field.kind in ("string", "array") and not _NEEDS_TELLING.search(field.key)
    return is_closed or (is_spelled_out and is_text)


def _is_nested(field: Field) -> bool:
    return sum(bool(node.name) for node in field.node.lineage()) > 1


def _speaks_for_itself(field: Field) -> bool:
    """Its name, its choices, its own fields or the object around it tell most of its meaning."""
    is_structured = field.kind == "union" or "properties" in field.flat or "items" in field.flat
    is_plain = field.kind == "boolean" or field.has_choices or _PLAIN.search(field.key)
    return bool(is_plain or is_structured or _is_nested(field))


def _undescribed(tool: ToolContext, *, plain: bool) -> Hits:
    for field in tool.input.fields:
        if field.description or _speaks_for_itself(field) != plain:
            continue
        if not _is_explained(tool, field):
            yield Hit(field.pointer, tool.input.share, field=field.node.label)


# Many tools of one server describe an argument in the same words.
@lru_cache(maxsize=4_096)
def _restates_its_name(description: str, key: str) -> bool:
    added = added_terms(description, frozenset(terms(key)))
    if not description.isascii():
        # The glossary knows few words, so one match in a text as short as the name must do.
        # A long compound may end in the name's word, but says more before it.
        found = terms(description)
        is_translation = len(added) < len(found) <= len(words(key))
        # One plain noun can only be the name again, whether or not the glossary knows it.
        is_translation |= len(description.rstrip(".。")) <= 2
        return (not added or is_translation) and all(len(term) < 6 for term in found)
    return not added


def _leaves_something_unsaid(tool: ToolContext, field: Field) -> bool:
    """Whether its description only says its name again, where the name is not enough."""
    if len(field.description) >= 120 or not _restates_its_name(field.description, field.key):
        return False
    is_told_by_schema = field.kind == "boolean" or not {"format", "properties"}.isdisjoint(
        field.flat
    )
    is_plain_wording = field.is_top_level and _WORDING.fullmatch(field.key)
    return not (is_told_by_schema or is_plain_wording or _needs_no_words(tool, field))


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.65,
    kind=Kind.UNMET,
    control="{at}/description",
    message=Message("Describe `{field}`: what it means, and its unit or format."),
    reason=Message("The model must guess the meaning, unit and format from the name alone."),
    bad=taking(district=TEXT),
    good=taking(district=text("Where the buyer lives, as a borough's name.")),
)
def parameter_undescribed(tool: ToolContext) -> Hits:
    return _undescribed(tool, plain=False)


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.5,
    kind=Kind.UNMET,
    control="{at}/description",
    message=Message("Describe `{field}`: what is expected, and what it changes."),
    reason=Message("Its name or its place says much, but not what is expected or what it changes."),
    bad=taking(query=TEXT),
    good=taking(query=text("Words from the part's name or maker.")),
)
def plain_parameter_undescribed(tool: ToolContext) -> Hits:
    return _undescribed(tool, plain=True)


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.4,
    kind=Kind.UNMET,
    control="{at}/description",
    message=Message(
        "The description of `{field}` adds nothing to its name. Say its unit, format or source."
    ),
    reason=Message(
        "Say what the name cannot: the unit, the format, or where the value comes from."
    ),
    bad=taking(district=text("The district value.")),
    good=taking(district=text("Where the buyer lives, as a borough's name.")),
)
def parameter_description_hollow(tool: ToolContext) -> Hits:
    uses = Counter([field.description for field in tool.input.top_fields])
    for field in tool.input.fields:
        if not field.description or "examples" in field.flat:
            continue
        is_pasted = uses[field.description] >= _PASTED_IN and not field.has_choices
        if is_pasted or _leaves_something_unsaid(tool, field):
            yield Hit(field.pointer, tool.input.share, field=field.node.label)


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.25,
    kind=Kind.UNMET,
    control="{at}:kind",
    message=Message("Choose a type for `{field}`."),
    reason=Message("Some clients send an untyped argument as text, even a number or an object."),
    bad=taking(weather={"description": "Conditions at the hive."}),
    good=taking(weather=text("Conditions at the hive.")),
)
def parameter_untyped(tool: ToolShape) -> Hits:
    for field in tool.input.fields:
        if field.kind == "any" and "type" not in field.flat and _CONSTRAINTS.isdisjoint(field.flat):
            yield Hit(field.pointer, tool.input.share, field=field.node.label)


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.3,
    control="{at}:rename",
    message=Message("The name `{field}` does not say what it holds."),
    reason=Message("The model writes the name just before the value, so it is the nearest hint."),
    bad=taking(arg1=TEXT),
    good=taking(region_code=TEXT),
)
def parameter_name_vague(tool: ToolContext) -> Hits:
    for field in tool.input.top_fields:
        is_vague = (field.key == "code" and not tool.prose.has_purpose) or _VAGUE.fullmatch(
            field.key
        )
        if is_vague and not _is_explained(tool, field):
            yield Hit(field.pointer, tool.input.share, field=field.node.label)


def needs_format(field: Field) -> bool:
    """An id is copied from somewhere, so only what a model must write itself needs a format."""
    if not field.is_free_text:
        return False
    # `since` and `until` may as well hold an id, so their description decides.
    is_a_time = field.key in ("since", "until") and _SPEAKS_OF_TIME.search(field.description)
    return bool(is_a_time or _HAS_A_FORMAT.search(field.key))


def shows_format(tool: ToolContext, field: Field) -> bool:
    if any(field.flat.get(keyword) for keyword in ("examples", "example", "default", "format")):
        return True
    said = tool.explanation(field).lower() or tool.lower_description
    return bool(_SHOWN.search(said) or phrases.EXAMPLE.search(said) or phrases.FORMAT.search(said))


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.2,
    kind=Kind.UNMET,
    control="{at}/examples",
    message=Message("The format of `{field}` matters, so give an example."),
    reason=Message("Models copy an example more reliably than they follow a rule."),
    bad=taking(start_date=text("First day of the stay.")),
    good=taking(start_date=text("First day of the stay.", examples=["2026-03-14"])),
)
def example_missing(tool: ToolContext) -> Hits:
    for field in tool.input.fields:
        is_readable = needs_format(field) and language(field.description) != "other"
        if is_readable and not shows_format(tool, field):
            yield Hit(field.pointer, tool.input.share, field=field.node.label)


_NEEDS_CODE = fields(["region_code"], region_code=TEXT)


@rule(
    Axis.INPUT,
    Severity.HINT,
    0.4,
    kind=Kind.UNMET,
    control="{at}/description",
    spans_tools=True,
    reads=("name", "opaque_ids", "possible_id_sources"),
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
        if tool.opaque_ids and tool.possible_id_sources.isdisjoint(catalog.names):
            for opaque in tool.opaque_ids:
                yield Hit(opaque.pointer, opaque.share, index, field=opaque.label)
