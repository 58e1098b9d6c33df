"""Will it load? Keywords and spellings from a dialect that some client does not read."""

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
from toolstudio.analysis.rubric.rules.validity import RESPELL
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.clients.client import Severity
from toolstudio.design import validity
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject, as_text
from toolstudio.schema.retype import with_nullable
from toolstudio.schema.shape import types

_DRAFT_7 = {"$schema": "http://json-schema.org/draft-07/schema#"}
_DRAFT_2020 = {"$schema": "https://json-schema.org/draft/2020-12/schema"}


@rule(
    None,
    Severity.ERROR,
    fix=RESPELL,
    message=Message("This client reads every schema as JSON Schema 2020-12. {fault}"),
    reason=Message("A `$schema` that names an older draft does not change how the API checks it."),
    bad=with_input(_DRAFT_7 | fields(pair=listing([NUMBER, NUMBER]))),
    good=taking(pair={"type": "array", "prefixItems": [NUMBER, NUMBER], "items": NUMBER}),
)
def older_draft_syntax(tool: ToolShape, _: None) -> Hits:
    if "draft-0" in as_text(tool.input.schema.get("$schema")) and not tool.input.faults:
        as_newest = fix_builders.without(tool.input.schema, "$schema")
        for fault in validity.schema_faults(as_newest, "/inputSchema"):
            yield Hit(fault.pointer, fault=fault.message)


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
    message=Message(
        "`nullable` on `{field}` is OpenAPI's keyword, which JSON Schema does not have."
    ),
    reason=Message("A validator either ignores it and refuses null, or fails to load the schema."),
    bad=taking(note=TEXT | {"nullable": True}),
    good=taking(note={"anyOf": [TEXT, {"type": "null"}]}),
)
def nullable_keyword(tool: ToolShape, _: None) -> Hits:
    for node in tool.using("nullable"):
        if node.schema["nullable"] is True and "null" not in types(node.schema):
            yield Hit(f"{node.pointer}/nullable", field=node.label)


@rule(
    None,
    Severity.WARNING,
    message=Message("`{keyword}` is unknown to this client. Say it in the description instead."),
    reason=Message(
        "A client that passes on a keyword unknown to its API or validator fails to load the tool. "
        "For Gemini, that holds where the schema is sent as `parameters`."
    ),
    bad=taking(seats=NUMBER | {"exclusiveMinimum": 0}),
    good=taking(seats=NUMBER | {"minimum": 1}),
)
def keyword_unknown(tool: ToolShape, unknown: str) -> Hits:
    found = set(filter(re.compile(unknown).fullmatch, tool.input.keywords))
    for node in tool.input.using_any(found):
        for keyword in filter(found.__contains__, node.schema):
            yield Hit(pointers.child(node.pointer, keyword), keyword=keyword)


def _drop_the_label(schema: JsonObject) -> JsonObject:
    unlabelled = fix_builders.without(schema, "$schema")
    return schema if validity.schema_faults(unlabelled, "") else unlabelled


@rule(
    None,
    Severity.HINT,
    fix=Fix(
        Message("Remove `$schema`"),
        fix_builders.rewrite(_drop_the_label, levels_up=1),
        fix_builders.CHANGES_INPUT,
    ),
    message=Message("The input schema has a `$schema`, which some clients refuse."),
    reason=Message("MCP reads a schema as 2020-12 without it, and it costs tokens on every turn."),
    bad=with_input(_DRAFT_2020 | fields(state=TEXT)),
    good=taking(state=TEXT),
)
def input_dialect_named(tool: ToolShape, refused: str) -> Hits:
    if re.search(refused, as_text(tool.input.schema.get("$schema"))):
        yield Hit("/inputSchema/$schema")


@rule(
    None,
    Severity.HINT,
    fix=Fix(Message("Remove `$schema`"), fix_builders.rewrite(_drop_the_label, levels_up=1)),
    message=Message("The output schema names an older dialect."),
    reason=Message("Clients need support only 2020-12, and one desktop app refuses the others."),
    bad=with_output(_DRAFT_7 | fields(state=TEXT)),
    good=with_output(fields(state=TEXT)),
)
def output_older_dialect(tool: ToolShape, _: None) -> Hits:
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
def output_closed_tuple(tool: ToolShape, _: None) -> Hits:
    for node in tool.listed_output.using("prefixItems"):
        if node.schema.get("items") is False:
            yield Hit(pointers.child(node.pointer, "items"), field=node.label)
