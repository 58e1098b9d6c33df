"""Valid MCP and valid JSON Schema. These are the findings that cannot be waived."""

from collections import Counter

from toolstudio.analysis.rubric import fix_builders
from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import (
    NUMBER,
    TEXT,
    definition,
    fields,
    named,
    taking,
    toolset,
    with_output,
)
from toolstudio.analysis.rubric.rule import Axis, Finding, Fix, Hit, Hits, rule
from toolstudio.analysis.rubric.schema_context import SchemaContext
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.analysis.rubric.toolset_context import ToolsetContext
from toolstudio.clients.client import Severity
from toolstudio.design import renames
from toolstudio.design.edits import Edit, Put, edit_between
from toolstudio.design.validity import is_well_formed
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_list

_TYPE_SPELLINGS = {
    **dict.fromkeys(("str", "text", "string"), "string"),
    **dict.fromkeys(("int", "long", "integer"), "integer"),
    **dict.fromkeys(("float", "double", "number"), "number"),
    **dict.fromkeys(("bool", "boolean"), "boolean"),
    **dict.fromkeys(("dict", "map", "object"), "object"),
    **dict.fromkeys(("list", "array"), "array"),
}
_BOUNDS = {"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"}


def _respell(document: JsonObject, finding: Finding) -> Edit:
    """Write an older draft's or another language's way of saying it as JSON Schema 2020-12."""
    pointer = fix_builders.place(finding)
    holder, keyword = pointers.parent(pointer), pointers.last_key(pointer)
    schema = pointers.find(document, holder)
    if not isinstance(schema, dict) or keyword not in schema:
        return []
    if keyword == "required" and isinstance(schema[keyword], bool):
        return _lift_required(document, holder, schema[keyword])
    return edit_between(schema, _respelled(schema, keyword, schema[keyword]), holder)


def _lift_required(document: JsonObject, pointer: str, required: bool) -> Edit:
    owner = pointers.parent(pointers.parent(pointer))
    siblings = pointers.find(document, f"{owner}/required")
    if not pointers.parent(pointer).endswith("/properties") or isinstance(siblings, bool):
        return []
    name = pointers.last_key(pointer)
    lifted = renames.set_required(renames.node_at(document, owner), name, True) if required else []
    return [Put(f"{pointer}/required", ABSENT, required), *lifted]


def _respelled(schema: JsonObject, keyword: str, value: Json) -> JsonObject:
    if keyword == "type" and isinstance(value, str) and value.lower() in _TYPE_SPELLINGS:
        return schema | {"type": _TYPE_SPELLINGS[value.lower()]}
    if keyword == "required" and as_list(value) and all(isinstance(n, str) for n in value):
        return schema | {"required": list(dict.fromkeys(value))}
    if keyword in _BOUNDS and value is False:
        return fix_builders.without(schema, keyword)
    if keyword in _BOUNDS and value is True and type(schema.get(_BOUNDS[keyword])) in (int, float):
        return fix_builders.without(schema, _BOUNDS[keyword]) | {keyword: schema[_BOUNDS[keyword]]}
    is_tuple = keyword == "items" and as_list(value) and all(map(is_well_formed, value))
    if is_tuple and "prefixItems" not in schema:
        rest = {"items": schema.get("additionalItems", {})}
        return (
            fix_builders.without(schema, "items", "additionalItems") | {"prefixItems": value} | rest
        )
    return schema


RESPELL = Fix(Message("Write it as JSON Schema 2020-12 does"), _respell, fix_builders.CHANGES_INPUT)
_FAULT = Message("{fault}")


@rule(
    Axis.DESCRIPTION,
    Severity.ERROR,
    0.6,
    waivable=False,
    message=_FAULT,
    reason=Message("One tool that is not valid MCP can stop a client from loading the whole list."),
    bad=toolset({"name": "get_order"}),
    good=toolset(definition()),
)
def invalid_tool(tool: ToolContext) -> Hits:
    in_schemas = {fault.pointer for fault in tool.input.faults + tool.output.faults}
    for fault in tool.shape_faults:
        if fault.pointer not in in_schemas:
            yield Hit(fault.pointer, fault=fault.message)


def _schema_hits(side: SchemaContext) -> Hits:
    return [Hit(fault.pointer, fault=fault.message) for fault in side.faults]


@rule(
    Axis.INPUT,
    Severity.ERROR,
    0.6,
    waivable=False,
    fix=RESPELL,
    message=_FAULT,
    reason=Message("A model's API refuses the whole request when one input schema is invalid."),
    bad=taking(weight=NUMBER | {"minimum": 0, "exclusiveMinimum": True}),
    good=taking(weight=NUMBER | {"exclusiveMinimum": 0}),
)
def invalid_input_schema(tool: ToolShape) -> Hits:
    return _schema_hits(tool.input)


@rule(
    Axis.OUTPUT,
    Severity.ERROR,
    0.6,
    waivable=False,
    fix=Fix(RESPELL.label, _respell),
    message=_FAULT,
    reason=Message("Clients check results against the output schema, and fail if it is invalid."),
    bad=with_output(fields(status={"type": "str"})),
    good=with_output(fields(status=TEXT)),
)
def invalid_output_schema(tool: ToolShape) -> Hits:
    return _schema_hits(tool.output)


@rule(
    Axis.DESCRIPTION,
    Severity.ERROR,
    0.6,
    spans_tools=True,
    reads=("name",),
    waivable=False,
    message=Message("Another tool is also named `{name}`."),
    reason=Message("A call names its tool, so one of the two can never be reached."),
    bad=named("get_order", "get_order"),
    good=named("get_order", "get_invoice"),
)
def duplicate_name(catalog: ToolsetContext) -> Hits:
    if len(catalog.names) < len(catalog.tools):
        uses = Counter(tool.name for tool in catalog.tools)
        for index, tool in enumerate(catalog.tools):
            if tool.name and uses[tool.name] > 1:
                yield Hit("/name", tool=index, name=tool.name)
