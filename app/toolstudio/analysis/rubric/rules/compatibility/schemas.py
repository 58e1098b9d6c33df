"""Will it load? Valid JSON Schema that some client refuses or misreads."""

import re

from toolstudio.analysis.rubric import fix_builders
from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import (
    NUMBER,
    TEXT,
    fields,
    listing,
    taking,
    with_input,
    with_output,
)
from toolstudio.analysis.rubric.rule import Fix, Hit, Hits, rule
from toolstudio.analysis.rubric.rules.validity import RESPELL
from toolstudio.analysis.text.names import SNAKE_CASE, snake_case
from toolstudio.clients.client import Severity
from toolstudio.design import validity
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject, as_list, as_text
from toolstudio.schema.retype import with_nullable
from toolstudio.schema.shape import types
from toolstudio.schema.walk import COMBINATORS, find_recursive_ref, is_partial

_DRAFT_7 = {"$schema": "http://json-schema.org/draft-07/schema#"}
_SHARED = {"$defs": {"Place": fields(city=TEXT)}}
_PLACE = {"$ref": "#/$defs/Place"}


@rule(
    None,
    Severity.ERROR,
    fix=Fix(
        Message("Rename it to `{suggestion}`"), fix_builders.rename_field, fix_builders.CHANGES_NAME
    ),
    message=Message("Name `{field}` with up to 64 English letters, digits and `_` (`{pattern}`)."),
    reason=Message("Brackets, spaces or Hangul in one field's name fail the whole request."),
    bad=taking(**{"filter[state]": TEXT}),
    good=taking(filter_state=TEXT),
)
def field_name_characters(tool: ToolContext, limit: tuple[str, bool]) -> Hits:
    pattern, at_any_depth = limit
    fits = re.compile(pattern).fullmatch
    for field in tool.input.fields:
        if (at_any_depth or field.is_top_level) and not fits(field.node.name):
            plain = snake_case(field.node.name)
            suggestion = plain if SNAKE_CASE.fullmatch(plain) and len(plain) <= 64 else None
            yield Hit(field.pointer, field=field.node.label, pattern=pattern, suggestion=suggestion)


@rule(
    None,
    Severity.ERROR,
    message=Message("`{keyword}` at the top of the input schema is refused or dropped."),
    reason=Message("List all the fields at the top, and say in prose which go together."),
    bad=with_input(fields(id=TEXT, serial=TEXT) | {"anyOf": [{"required": ["id"]}]}),
    good=taking(id=TEXT, serial=TEXT),
)
def root_combinator(tool: ToolContext, _: None) -> Hits:
    for keyword in COMBINATORS:
        if keyword in tool.input.schema:
            yield Hit(f"/inputSchema/{keyword}", keyword=keyword)


def _with_items_of_tuple(schema: JsonObject) -> JsonObject:
    """Where `maxItems` already ends a tuple, `items` allows nothing new and forbids nothing."""
    places = as_list(schema.get("prefixItems"))
    is_closed = places and schema.get("maxItems") == len(places)
    return schema | {"items": {}} if is_closed else schema


@rule(
    None,
    Severity.ERROR,
    fix=Fix(Message("Add `items`"), fix_builders.rewrite(_with_items_of_tuple)),
    message=Message("The list `{field}` has no `items`."),
    reason=Message("The client refuses to load the tool."),
    bad=taking(span={"type": "array", "prefixItems": [NUMBER, NUMBER], "maxItems": 2}),
    good=taking(span=listing(NUMBER, maxItems=2)),
)
def array_without_items(tool: ToolContext, _: None) -> Hits:
    for node in tool.input.of_type("array"):
        if "items" not in node.schema:
            yield Hit(node.pointer, field=node.label)


@rule(
    None,
    Severity.WARNING,
    fix=Fix(Message("Add empty `properties`"), fix_builders.add_keywords(properties={})),
    message=Message("The input schema has no `properties`, not even empty ones."),
    reason=Message("MCP allows that for a tool without arguments, but the API refuses it."),
    bad=with_input({"type": "object"}),
    good=taking(),
)
def object_without_properties(tool: ToolContext, _: None) -> Hits:
    for root in tool.input.nodes[:1]:
        if "properties" not in root.schema and not is_partial(root):
            yield Hit("/inputSchema")


@rule(
    None,
    Severity.WARNING,
    fix=Fix(
        Message("Write it as an object"), fix_builders.rewrite(lambda ok: {} if ok else {"not": {}})
    ),
    message=Message("The schema of `{field}` is a bare `true` or `false`."),
    reason=Message("Clients on MCP 2025-11-25 expect an object, and may drop the whole server."),
    bad=taking(payload=True),
    good=taking(payload={}),
)
def boolean_schema(tool: ToolContext, _: None) -> Hits:
    for node in tool.nodes:
        if isinstance(node.value, bool) and node.is_field and node.depth == 2:
            yield Hit(node.pointer, field=node.label)


@rule(
    None,
    Severity.ERROR,
    fix=RESPELL,
    message=Message("This client reads every schema as JSON Schema 2020-12. {fault}"),
    reason=Message("A `$schema` that names an older draft does not change how the API checks it."),
    bad=with_input(_DRAFT_7 | fields(pair=listing([NUMBER, NUMBER]))),
    good=taking(pair={"type": "array", "prefixItems": [NUMBER, NUMBER], "items": NUMBER}),
)
def older_draft_syntax(tool: ToolContext, _: None) -> Hits:
    if "draft-0" in as_text(tool.input.schema.get("$schema")) and not tool.input.faults:
        as_newest = fix_builders.without(tool.input.schema, "$schema")
        for fault in validity.schema_faults(as_newest, "/inputSchema"):
            yield Hit(fault.pointer, fault=fault.message)


@rule(
    None,
    Severity.HINT,
    message=Message("The `type` of `{field}` has several values, which some clients refuse."),
    reason=Message("Clients that convert to Gemini's `parameters` refuse it. `anyOf` works."),
    bad=taking(size={"type": ["string", "number"]}),
    good=taking(size={"anyOf": [TEXT, {"type": "number"}]}),
)
def type_list(tool: ToolContext, _: None) -> Hits:
    for node in tool.input.nodes:
        if isinstance(node.schema.get("type"), list):
            yield Hit(f"{node.pointer}/type", field=node.label)


@rule(
    None,
    Severity.WARNING,
    fix=Fix(
        Message("Allow null as JSON Schema does"),
        fix_builders.rewrite(
            lambda s: with_nullable(fix_builders.without(s, "nullable"), True), levels_up=1
        ),
        fix_builders.CHANGES_INPUT,
    ),
    message=Message("`nullable` on `{field}` is OpenAPI's keyword, and does not allow null here."),
    reason=Message("JSON Schema ignores it, so a null is refused."),
    bad=taking(note=TEXT | {"nullable": True}),
    good=taking(note={"anyOf": [TEXT, {"type": "null"}]}),
)
def nullable_keyword(tool: ToolContext, _: None) -> Hits:
    for node in tool.nodes:
        if node.schema.get("nullable") is True and "null" not in (types(node.schema) or ["null"]):
            yield Hit(f"{node.pointer}/nullable", field=node.label)


@rule(
    None,
    Severity.HINT,
    message=Message("Some versions refuse a call that leaves out `{field}`, despite its default."),
    reason=Message("If you see that, give the default in the description instead."),
    bad=taking(limit=NUMBER | {"default": 10}),
    good=taking(limit=NUMBER | {"description": "10 unless given."}),
)
def default_demanded(tool: ToolContext, _: None) -> Hits:
    # Once for a tool, since defaults are common and sound.
    optional = [
        node for node in tool.input.using("default") if node.is_field and not node.is_required
    ]
    return [Hit(f"{node.pointer}/default", field=node.label) for node in optional[:1]]


@rule(
    None,
    Severity.WARNING,
    message=Message("The `$ref` in `{field}` is not followed. Write the type out in place."),
    reason=Message("The model is then shown a parameter with no structure."),
    bad=with_input(fields(origin=_PLACE) | _SHARED),
    good=taking(origin=fields(city=TEXT)),
)
def ref_not_followed(tool: ToolContext, _: None) -> Hits:
    for node in tool.input.using("$ref"):
        yield Hit(f"{node.pointer}/$ref", field=node.label)


@rule(
    None,
    Severity.ERROR,
    message=Message("`{field}` contains itself. Write out as many levels as are needed."),
    reason=Message("The request fails with an error that names no tool."),
    bad=with_input(fields(origin=_PLACE) | {"$defs": {"Place": fields(within=_PLACE)}}),
    good=with_input(fields(origin=_PLACE) | _SHARED),
)
def ref_recursive(tool: ToolContext, _: None) -> Hits:
    if node := find_recursive_ref(tool.input.nodes):
        yield Hit(f"{node.pointer}/$ref", field=node.label)


def _as_text_choices(schema: JsonObject) -> JsonObject:
    if schema.get("type") != "integer" or not all(type(v) is int for v in schema["enum"]):
        return schema
    spelled = {"type": "string", "enum": [str(value) for value in schema["enum"]]}
    default = {"default": str(schema["default"])} if type(schema.get("default")) is int else {}
    return fix_builders.without(schema, "examples") | spelled | default


@rule(
    None,
    Severity.WARNING,
    fix=Fix(
        Message("Write the choices as text"),
        fix_builders.rewrite(_as_text_choices, levels_up=1),
        fix_builders.CHANGES_INPUT,
    ),
    message=Message("The choices of `{field}` are not all text."),
    reason=Message("Gemini's older declarations take only text in an enum."),
    bad=taking(shelf=NUMBER | {"enum": [1, 2, 3]}),
    good=taking(shelf=NUMBER | {"minimum": 1, "maximum": 3}),
)
def enum_not_text(tool: ToolContext, _: None) -> Hits:
    for node in tool.input.using("enum"):
        if not all(isinstance(choice, str | None) for choice in as_list(node.schema["enum"])):
            yield Hit(f"{node.pointer}/enum", field=node.label)


@rule(
    None,
    Severity.WARNING,
    fix=Fix(
        Message("Remove the empty choice"),
        fix_builders.rewrite(
            lambda choices: [c for c in choices if c != ""] or choices, levels_up=1
        ),
        fix_builders.NARROWS_INPUT,
    ),
    message=Message("One choice of `{field}` is empty text."),
    reason=Message("Every request fails. To allow no choice, make the field optional."),
    bad=taking(stage=TEXT | {"enum": ["ready", ""]}),
    good=taking(stage=TEXT | {"enum": ["ready"]}),
)
def enum_empty_text(tool: ToolContext, _: None) -> Hits:
    for node in tool.input.using("enum"):
        if "" in as_list(node.schema["enum"]):
            yield Hit(f"{node.pointer}/enum/{node.schema['enum'].index('')}", field=node.label)


@rule(
    None,
    Severity.ERROR,
    fix=Fix(Message("Remove the format"), fix_builders.remove_value, fix_builders.CHANGES_INPUT),
    message=Message("The format `{format}` of `{field}` is not supported."),
    reason=Message("Only a short list of formats is. Say it in the description instead."),
    bad=taking(photo=TEXT | {"format": "uri"}),
    good=taking(taken_at=TEXT | {"format": "date-time"}),
)
def format_unsupported(tool: ToolContext, supported: tuple[str, ...]) -> Hits:
    for node in tool.input.using("format"):
        name = as_text(node.schema["format"])
        if name and name not in supported and "string" in types(node.schema):
            yield Hit(f"{node.pointer}/format", field=node.label, format=name)


@rule(
    None,
    Severity.ERROR,
    message=Message("The pattern of `{field}` uses `{construct}`, which is not supported."),
    reason=Message("Constrained decoding cannot look ahead or behind, so the request is refused."),
    bad=taking(sailing=TEXT | {"pattern": "^(?!0)[0-9]{4}$"}),
    good=taking(sailing=TEXT | {"pattern": "^[1-9][0-9]{3}$"}),
)
def pattern_unsupported(tool: ToolContext, constructs: str) -> Hits:
    for node in tool.input.using("pattern"):
        # An escaped bracket or backslash is a plain character.
        pattern = re.sub(r"\\[\\(]", "", as_text(node.schema["pattern"]))
        if match := re.search(constructs, pattern):
            yield Hit(f"{node.pointer}/pattern", field=node.label, construct=match[0])


@rule(
    None,
    Severity.WARNING,
    message=Message("The output schema is not an object. Wrap it in one."),
    reason=Message("Only MCP 2026-07-28 allows that. Older clients fail to load the tool."),
    bad=with_output(listing(TEXT)),
    good=with_output(fields(results=listing(TEXT))),
)
def output_not_object(tool: ToolContext, _: None) -> Hits:
    if tool.listed_output.nodes and tool.listed_output.schema.get("type") != "object":
        yield Hit("/outputSchema/type")


def _drop_the_label(schema: JsonObject) -> JsonObject:
    unlabelled = fix_builders.without(schema, "$schema")
    return schema if validity.schema_faults(unlabelled, "") else unlabelled


@rule(
    None,
    Severity.HINT,
    fix=Fix(Message("Remove `$schema`"), fix_builders.rewrite(_drop_the_label, levels_up=1)),
    message=Message("The output schema names an older dialect."),
    reason=Message("Clients need support only 2020-12, and one desktop app refuses the others."),
    bad=with_output(_DRAFT_7 | fields(state=TEXT)),
    good=with_output(fields(state=TEXT)),
)
def output_older_dialect(tool: ToolContext, _: None) -> Hits:
    if re.search("draft-0|2019-09", as_text(tool.listed_output.schema.get("$schema"))):
        yield Hit("/outputSchema/$schema")


@rule(
    None,
    Severity.WARNING,
    message=Message("`{field}` is a tuple closed by `items: false`. Use `maxItems` instead."),
    reason=Message(
        "Read by draft-07 rules, that forbids every item, so valid results are refused."
    ),
    bad=with_output(fields(span=listing(False, prefixItems=[NUMBER, NUMBER]))),
    good=with_output(fields(span=listing(NUMBER, maxItems=2))),
)
def output_closed_tuple(tool: ToolContext, _: None) -> Hits:
    for node in tool.listed_output.using("prefixItems"):
        if node.schema.get("items") is False:
            yield Hit(pointers.child(node.pointer, "items"), field=node.label)
