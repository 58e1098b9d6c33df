"""Will it load? The subset of JSON Schema that vendors' strict modes take."""

import re

from toolstudio.analysis.rubric import fix_builders
from toolstudio.analysis.rubric.example_builders import NUMBER, TEXT, fields, taking, with_input
from toolstudio.analysis.rubric.rule import Finding, Fix, Hit, Hits, rule
from toolstudio.analysis.rubric.rules.input.values import REFUSE_UNKNOWN, open_objects
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.analysis.rubric.toolset_context import ToolsetContext
from toolstudio.clients.client import Severity
from toolstudio.design import schema_edits
from toolstudio.design.edits import Edit
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import Json, JsonObject, as_list, as_text

_SHARED = {"$defs": {"Place": fields(city=TEXT)}}
_PLACE = {"$ref": "#/$defs/Place"}


def _close(document: JsonObject, finding: Finding) -> Edit:
    return REFUSE_UNKNOWN.build(document, finding) if finding.values["closable"] else []


@rule(
    None,
    Severity.ERROR,
    fix=Fix(REFUSE_UNKNOWN.label, _close, fix_builders.NARROWS_INPUT),
    message=Message("Strict mode needs `additionalProperties: false` on every object."),
    reason=Message("The decoder must know every key that it may write."),
    bad=taking(query=TEXT),
    good=with_input(fields(query=TEXT) | {"additionalProperties": False}),
)
def strict_object_open(tool: ToolShape, _: None) -> Hits:
    closable = set(open_objects(tool.input))
    for node in tool.input.of_type("object"):
        if node.schema.get("additionalProperties") is not False:
            yield Hit(node.pointer, closable=node in closable)


def _require_or_null(document: JsonObject, finding: Finding) -> Edit:
    pointer = fix_builders.place(finding)
    return schema_edits.set_required(document, pointer, True) + schema_edits.set_nullable(
        document, pointer, True
    )


@rule(
    None,
    Severity.ERROR,
    fix=Fix(Message("Require it, and allow null"), _require_or_null, fix_builders.NARROWS_INPUT),
    message=Message("Strict mode has no optional fields, and `{field}` is one."),
    reason=Message("Every field must be required. One that may be left out takes null instead."),
    bad=taking([], note=TEXT),
    good=taking(["note"], note={"type": ["string", "null"]}),
)
def strict_field_optional(tool: ToolShape, _: None) -> Hits:
    for field in tool.input.fields:
        if not field.node.is_required:
            yield Hit(field.pointer, field=field.node.label)


@rule(
    None,
    Severity.ERROR,
    message=Message("Strict mode does not take `{keyword}`. Say it in the description."),
    reason=Message("Strict modes take only the keywords that their decoder can enforce."),
    bad=taking(code=TEXT | {"not": {"const": "none"}}),
    good=taking(code=TEXT),
)
def strict_keyword_refused(tool: ToolShape, refused: tuple[str, ...]) -> Hits:
    for keyword in refused:
        for node in tool.input.using(keyword):
            if keyword != "minItems" or node.schema[keyword] not in (0, 1):
                yield Hit(f"{node.pointer}/{keyword}", keyword=keyword)


@rule(
    None,
    Severity.ERROR,
    message=Message("Strict mode takes no other keyword beside the `$ref` of `{field}`."),
    reason=Message("Even a description is refused. Put the reference alone in an `anyOf`."),
    bad=with_input(fields(origin=_PLACE | {"description": "Where from."}) | _SHARED),
    good=with_input(fields(origin={"anyOf": [_PLACE], "description": "Where from."}) | _SHARED),
)
def strict_ref_not_alone(tool: ToolShape, _: None) -> Hits:
    for node in tool.input.using("$ref"):
        if len(node.schema) > 1:
            yield Hit(f"{node.pointer}/$ref", field=node.label)


def _choices(schema: JsonObject) -> dict[str, list[Json]]:
    """Returns the values that a schema lists, by the keyword that lists them."""
    constant = {"const": [schema["const"]]} if "const" in schema else {}
    return constant | ({"enum": as_list(schema["enum"])} if "enum" in schema else {})


@rule(
    None,
    Severity.ERROR,
    message=Message("Strict mode takes no object or list as a choice of `{field}`."),
    reason=Message("Give each choice a name, and look its values up on the server."),
    bad=taking(size={"enum": [{"width": 640}, {"width": 1280}]}),
    good=taking(size=TEXT | {"enum": ["small", "large"]}),
)
def strict_choice_compound(tool: ToolShape, _: None) -> Hits:
    for node in tool.input.nodes:
        for keyword, choices in _choices(node.schema).items():
            if any(isinstance(choice, dict | list) for choice in choices):
                yield Hit(f"{node.pointer}/{keyword}", field=node.label)


@rule(
    None,
    Severity.ERROR,
    message=Message("Strict mode takes no double quote or line break in a choice of `{field}`."),
    reason=Message("Give each choice a name, and look its values up on the server."),
    bad=taking(screen=TEXT | {"enum": ['13"', '15"']}),
    good=taking(screen=TEXT | {"enum": ["13in", "15in"]}),
)
def strict_choice_characters(tool: ToolShape, refused: str) -> Hits:
    for node in tool.input.nodes:
        for keyword, choices in _choices(node.schema).items():
            if any(re.search(refused, as_text(choice)) for choice in choices):
                yield Hit(f"{node.pointer}/{keyword}", field=node.label)


def _text_length(choices: list[Json]) -> int:
    return sum(len(as_text(choice)) for choice in choices)


@rule(
    None,
    Severity.ERROR,
    message=Message("Names and choices have {length} characters in all, and the limit is {most}."),
    reason=Message("The schema is compiled into a grammar, whose size is bounded."),
    bad=taking(clause=TEXT | {"enum": [letter * 40_001 for letter in "abc"]}),
    good=taking(clause=TEXT | {"enum": ["a", "b", "c"]}),
)
def strict_text_too_long(tool: ToolShape, most: int) -> Hits:
    length = sum(
        len(node.name) + sum(map(_text_length, _choices(node.schema).values()))
        for node in tool.input.nodes
    )
    if length > most:
        yield Hit("/inputSchema", length=length, most=most)


@rule(
    None,
    Severity.ERROR,
    message=Message(
        "The choices of `{field}` have {length} characters. Over {count} choices may have {most}."
    ),
    reason=Message("The schema is compiled into a grammar, whose size is bounded."),
    bad=taking(account=TEXT | {"enum": [f"{number:060}" for number in range(251)]}),
    good=taking(account=TEXT),
)
def strict_enum_too_long(tool: ToolShape, limit: tuple[int, int]) -> Hits:
    count, most = limit
    for node in tool.input.using("enum"):
        choices = as_list(node.schema["enum"])
        if len(choices) > count and (length := _text_length(choices)) > most:
            yield Hit(
                f"{node.pointer}/enum", field=node.label, length=length, count=count, most=most
            )


@rule(
    None,
    Severity.ERROR,
    message=Message(
        "Strict mode takes at most {fields} fields, {levels} levels and {choices} choices."
    ),
    reason=Message("The schema is compiled into a grammar, whose size is bounded."),
    bad=taking(postcode=NUMBER | {"enum": list(range(1001))}),
    good=taking(postcode=NUMBER),
)
def strict_schema_too_large(tool: ToolShape, most: tuple[int, int, int]) -> Hits:
    levels = (sum(step.is_field for step in field.node.lineage()) for field in tool.input.fields)
    choices = sum(len(as_list(node.schema["enum"])) for node in tool.input.using("enum"))
    sizes = (len(tool.input.fields), max(levels, default=0), choices)
    if any(size > limit for size, limit in zip(sizes, most, strict=True)):
        yield Hit("/inputSchema", fields=most[0], levels=most[1], choices=most[2])


@rule(
    None,
    Severity.ERROR,
    spans_tools=True,
    reads=("optional_fields", "union_fields"),
    message=Message(
        "Strict mode takes {optional} optional and {unions} union fields in all tools."
    ),
    reason=Message("Each one multiplies the grammar that is compiled for the request."),
    bad=taking(**{f"option_{number}": TEXT for number in range(25)}),
    good=taking(option=TEXT),
)
def strict_toolset_too_loose(catalog: ToolsetContext, most: tuple[int, int]) -> Hits:
    optional = sum(tool.optional_fields for tool in catalog.tools)
    unions = sum(tool.union_fields for tool in catalog.tools)
    if optional > most[0] or unions > most[1]:
        yield Hit("", optional=most[0], unions=most[1])
