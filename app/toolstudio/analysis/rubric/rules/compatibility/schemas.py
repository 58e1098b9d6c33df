"""Will it load? Shapes of valid JSON Schema that some client refuses or misreads."""

import re

from toolstudio.analysis.rubric import fix_builders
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
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.analysis.text.name_suggestions import suggest_field_name
from toolstudio.analysis.text.names import SNAKE_CASE, snake_case
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message
from toolstudio.schema.definitions import ANNOTATIONS
from toolstudio.schema.json_values import JsonObject, as_list, as_object
from toolstudio.schema.shape import types, union_keyword
from toolstudio.schema.walk import COMBINATORS, is_partial

_GIVE_A_TYPE = frozenset({"type", "$ref", *COMBINATORS})
_TYPE_OF_KEYWORD = {"properties": "object", "required": "object", "items": "array"}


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
def field_name_characters(tool: ToolShape, limit: tuple[str, bool]) -> Hits:
    pattern, at_any_depth = limit
    fits = re.compile(pattern).fullmatch
    for field in tool.input.fields if at_any_depth else tool.input.top_fields:
        if not fits(field.node.name):
            name = field.node.name
            plain = snake_case(name) if name.isascii() else suggest_field_name(name)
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
def root_combinator(tool: ToolShape, refused: tuple[str, ...]) -> Hits:
    for keyword in refused:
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
    message=Message("`{field}` can be a list, and has no `items` to say what the list holds."),
    reason=Message(
        "The client refuses to load the tool, also when a list is one of several types."
    ),
    bad=taking(span={"type": "array", "prefixItems": [NUMBER, NUMBER], "maxItems": 2}),
    good=taking(span=listing(NUMBER, maxItems=2)),
)
def array_without_items(tool: ToolShape, _: None) -> Hits:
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
def object_without_properties(tool: ToolShape, _: None) -> Hits:
    for root in tool.input.nodes[:1]:
        if "properties" not in root.schema and not is_partial(root):
            yield Hit("/inputSchema")


@rule(
    None,
    Severity.HINT,
    message=Message("The object `{field}` has no fields. List them, or take JSON as text."),
    reason=Message("Some of Gemini's endpoints refuse an object that declares no fields."),
    bad=taking(filter={"type": "object"}),
    good=taking(filter=fields(state=TEXT)),
)
def object_without_fields(tool: ToolShape, _: None) -> Hits:
    for node in tool.input.of_type("object"):
        if node.parent and not node.schema.get("properties") and union_keyword(node.schema) is None:
            yield Hit(node.pointer, field=node.label)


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
def boolean_schema(tool: ToolShape, _: None) -> Hits:
    for node in tool.nodes:
        if isinstance(node.value, bool) and node.is_field and node.depth == 2:
            yield Hit(node.pointer, field=node.label)


def _as_alternatives(schema: JsonObject) -> JsonObject:
    """Only where nothing but annotations stands beside the types, so that no client objects."""
    kinds = as_list(schema.get("type"))
    is_plain = all(kind in ("string", "number", "integer", "boolean", "null") for kind in kinds)
    if not (kinds and is_plain) or schema.keys() - ANNOTATIONS - {"type"}:
        return schema
    return fix_builders.without(schema, "type") | {"anyOf": [{"type": kind} for kind in kinds]}


@rule(
    None,
    Severity.HINT,
    fix=Fix(Message("Write it with `anyOf`"), fix_builders.rewrite(_as_alternatives, levels_up=1)),
    message=Message("The `type` of `{field}` has several values, which some clients refuse."),
    reason=Message("Clients that convert to Gemini's `parameters` refuse it. `anyOf` works."),
    bad=taking(size={"type": ["string", "number"]}),
    good=taking(size={"anyOf": [TEXT, {"type": "number"}]}),
)
def type_list(tool: ToolShape, _: None) -> Hits:
    for node in tool.input.nodes:
        if isinstance(node.schema.get("type"), list):
            yield Hit(f"{node.pointer}/type", field=node.label)


@rule(
    None,
    Severity.ERROR,
    message=Message("This client needs a `type` on every schema, and one in `{field}` has none."),
    reason=Message("It does not work the type out from choices or fields, and refuses the tool."),
    bad=taking(tags=listing({})),
    good=taking(tags=listing(TEXT)),
)
def type_unstated(tool: ToolShape, enough: tuple[str, ...]) -> Hits:
    """`enough` lists further keywords from which the client can tell the type."""
    typing = _GIVE_A_TYPE.union(enough)
    for node in tool.input.nodes[1:]:
        # `additionalProperties: false` and its like are switches, and describe no value.
        if typing.isdisjoint(node.schema) and (node.is_field or not isinstance(node.value, bool)):
            yield Hit(node.pointer, field=node.label or node.keyword)


@rule(
    None,
    Severity.WARNING,
    message=Message("`{field}` has `{keyword}`, which belongs only on the type `{type}`."),
    reason=Message("JSON Schema ignores it there, but Gemini refuses the whole request."),
    bad=taking(data=TEXT | {"properties": {"title": TEXT}}),
    good=taking(data=fields(title=TEXT)),
)
def keyword_misplaced(tool: ToolShape, _: None) -> Hits:
    for keyword, kind in _TYPE_OF_KEYWORD.items():
        for node in tool.input.using(keyword):
            if kind not in (types(node.schema) or [kind]):
                yield Hit(f"{node.pointer}/{keyword}", field=node.label, keyword=keyword, type=kind)


def _without_repeated_type(schema: JsonObject) -> JsonObject:
    union, kind = union_keyword(schema), schema.get("type")
    if union is None or not isinstance(kind, str) or schema.keys() - ANNOTATIONS - {"type", union}:
        return schema
    variants = as_list(schema[union])
    if not variants or any(as_object(each).get("type") != kind for each in variants):
        return schema
    return fix_builders.without(schema, "type")


@rule(
    None,
    Severity.ERROR,
    fix=Fix(
        Message("Leave the type to the alternatives"),
        fix_builders.rewrite(_without_repeated_type, levels_up=1),
    ),
    message=Message(
        "`{field}` has `{keyword}` beside its alternatives. Move it into each of them."
    ),
    reason=Message("This client takes alternatives only as a schema of their own."),
    bad=taking(day=TEXT | {"anyOf": [TEXT | {"format": "date"}, TEXT | {"enum": ["today"]}]}),
    good=taking(day={"anyOf": [TEXT | {"format": "date"}, TEXT | {"enum": ["today"]}]}),
)
def union_not_alone(tool: ToolShape, refused: tuple[str, ...]) -> Hits:
    for node in tool.input.using_any({"anyOf", "oneOf"}):
        if union := node.parent and union_keyword(node.schema):
            for keyword in [each for each in refused if each in node.schema][:1]:
                yield Hit(f"{node.pointer}/{union}", field=node.label, keyword=keyword)


@rule(
    None,
    Severity.WARNING,
    message=Message("The output schema is not an object. Wrap it in one."),
    reason=Message("Only MCP 2026-07-28 allows that. Older clients fail to load the tool."),
    bad=with_output(listing(TEXT)),
    good=with_output(fields(results=listing(TEXT))),
)
def output_not_object(tool: ToolShape, _: None) -> Hits:
    if tool.listed_output.nodes and tool.listed_output.schema.get("type") != "object":
        yield Hit("/outputSchema/type")
