"""Will it load? Choices, formats, defaults and bounds that some client refuses."""

from toolstudio.analysis.rubric import fix_builders
from toolstudio.analysis.rubric.example_builders import (
    NUMBER,
    TEXT,
    listing,
    taking,
)
from toolstudio.analysis.rubric.rule import Fix, Hit, Hits, rule
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message
from toolstudio.schema.integers import NUMERIC_KEYWORDS, keywords_with_integers_over
from toolstudio.schema.json_values import JsonObject, as_list, as_text
from toolstudio.schema.shape import types


@rule(
    None,
    Severity.HINT,
    message=Message("Some versions refuse a call that leaves out `{field}`, despite its default."),
    reason=Message("If you see that, give the default in the description instead."),
    bad=taking(limit=NUMBER | {"default": 10}),
    good=taking(limit=NUMBER | {"description": "10 unless given."}),
)
def default_demanded(tool: ToolShape, _: None) -> Hits:
    # Once for a tool, since defaults are common and sound.
    optional = [
        node for node in tool.input.using("default") if node.is_field and not node.is_required
    ]
    return [Hit(f"{node.pointer}/default", field=node.label) for node in optional[:1]]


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
def enum_not_text(tool: ToolShape, _: None) -> Hits:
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
def enum_empty_text(tool: ToolShape, _: None) -> Hits:
    for node in tool.input.using("enum"):
        if "" in as_list(node.schema["enum"]):
            yield Hit(f"{node.pointer}/enum/{node.schema['enum'].index('')}", field=node.label)


@rule(
    None,
    Severity.WARNING,
    message=Message("One choice of `{field}` is null. Make the field optional instead."),
    reason=Message("On its way to Gemini, null becomes an empty choice, and every request fails."),
    bad=taking(stage={"type": ["string", "null"], "enum": ["ready", None]}),
    good=taking(stage=TEXT | {"enum": ["ready"]}),
)
def enum_holds_null(tool: ToolShape, _: None) -> Hits:
    for node in tool.input.using("enum"):
        if None in as_list(node.schema["enum"]):
            yield Hit(f"{node.pointer}/enum/{node.schema['enum'].index(None)}", field=node.label)


@rule(
    None,
    Severity.ERROR,
    fix=Fix(Message("Remove the format"), fix_builders.remove_value, fix_builders.CHANGES_INPUT),
    message=Message("The format `{format}` of `{field}` is not supported."),
    reason=Message("Only a short list of formats is. Say it in the description instead."),
    bad=taking(photo=TEXT | {"format": "uri"}),
    good=taking(taken_at=TEXT | {"format": "date-time"}),
)
def format_unsupported(tool: ToolShape, limit: tuple[tuple[str, ...], bool]) -> Hits:
    """A model API looks only at text arguments, and a client's validator looks everywhere."""
    supported, everywhere = limit
    for node in tool.using("format") if everywhere else tool.input.using("format"):
        name = as_text(node.schema["format"])
        if name and name not in supported and (everywhere or "string" in types(node.schema)):
            yield Hit(f"{node.pointer}/format", field=node.label, format=name)


@rule(
    None,
    Severity.WARNING,
    message=Message("The `{keyword}` of `{field}` is too large a number for this client."),
    reason=Message("The API reads integers in 64 bits, and refuses the whole request."),
    bad=taking(amount=NUMBER | {"maximum": 2**63 - 1}),
    good=taking(amount=NUMBER | {"maximum": 1_000_000}),
)
def integer_too_large(tool: ToolShape, largest: int) -> Hits:
    for node in tool.input.using_any(NUMERIC_KEYWORDS):
        for keyword in keywords_with_integers_over(node.schema, largest):
            yield Hit(f"{node.pointer}/{keyword}", field=node.label, keyword=keyword)


@rule(
    None,
    Severity.HINT,
    message=Message("The lists may hold {total} items in all, and about {most} is the limit."),
    reason=Message("The API adds up every `maxItems`, and may refuse the request without a cause."),
    bad=taking(ids=listing(TEXT, maxItems=1_000)),
    good=taking(ids=listing(TEXT, maxItems=100)),
)
def list_bounds_too_large(tool: ToolShape, most: int) -> Hits:
    bounded = [n for n in tool.input.using("maxItems") if type(n.schema["maxItems"]) is int]
    total = sum(node.schema["maxItems"] for node in bounded)
    if total > most:
        largest = max(bounded, key=lambda node: (node.schema["maxItems"], node.pointer))
        yield Hit(f"{largest.pointer}/maxItems", total=total, most=most)
