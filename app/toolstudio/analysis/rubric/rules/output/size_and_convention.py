"""Axis 4: a response fits the budget, and has the shape that all of the toolset's share."""

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import (
    TEXT,
    definition,
    fields,
    listing,
    returning,
    toolset,
)
from toolstudio.analysis.rubric.rule import Axis, Hit, Hits, Kind, rule
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.analysis.rubric.toolset_context import ToolsetContext
from toolstudio.clients.client import Severity
from toolstudio.design import anchors
from toolstudio.design.responses import convention
from toolstudio.i18n.message import Message
from toolstudio.runtime.notes import Convention

_HOW_TO_BOUND = {
    "text": ("/maxLength", "", Message("Set its “Longest length”.")),
    "list": ("/maxItems", "", Message("Set its “Most items”.")),
    "object": ("", "kind", Message("Give it a type, and list its fields.")),
}
_SHORT = TEXT | {"maxLength": 40}
_BY_THE_RULES = fields(results=fields(status=TEXT), guidance=TEXT)
_TWO = [definition(name, outputSchema=_BY_THE_RULES) for name in ("get_order", "get_invoice")]


@rule(
    Axis.OUTPUT,
    Severity.WARNING,
    0.13,
    control="{at}{cap}",
    kind=Kind.UNMET,
    spans_tools=True,
    reads=("largest_response", "largest_bound", "output_pointer"),
    message=Message(
        "At its largest, a response takes about {tokens:,} tokens. The budget is {most:,}."
    ),
    reason=Message("One large answer crowds out the conversation, and some clients cut it off."),
    bad=returning(results=listing(_SHORT, maxItems=1000)),
    good=returning(results=listing(_SHORT, maxItems=20)),
)
def response_over_budget(catalog: ToolsetContext) -> Hits:
    most = catalog.settings.budget.response
    for index, tool in enumerate(catalog.tools):
        if (tokens := tool.largest_response) and tokens > most:
            # Never as much as having no bound at all, so that setting one always gains.
            share = 1 - most / tokens / 2
            yield Hit(
                tool.output_pointer,
                share,
                tool=index,
                tokens=tokens,
                most=most,
                cap=tool.largest_bound,
            )


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    0.13,
    kind=Kind.UNMET,
    control="{at}{keyword}:{action}",
    message=Message("Nothing bounds the size of `{field}`. {advice}"),
    reason=Message(
        "A text needs a longest length and an object its fields, or no budget can hold."
    ),
    bad=returning(comment=TEXT),
    good=returning(comment=_SHORT),
)
def response_unbounded(tool: ToolContext) -> Hits:
    cause = tool.largest_response.unbounded if tool.has_output else None
    has_open_list = any(
        f.kind == "array" and not f.is_capped("maxItems") for f in tool.output.fields
    )
    # An open list has a finding of its own.
    if cause and not has_open_list:
        pointer = tool.output.pointer + cause.pointer
        keyword, action, advice = _HOW_TO_BOUND[cause.kind]
        yield Hit(
            pointer, field=anchors.label(pointer), keyword=keyword, action=action, advice=advice
        )


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    0.12,
    kind=Kind.UNMET,
    control="{at}:add-field",
    message=Message("This departs from the toolset's response convention. It lacks {missing}."),
    reason=Message("When all tools answer in one shape, the instructions explain it once."),
    bad=returning(status=TEXT) | {"responses": {}},
    good=toolset(*_TWO, responses={}),
)
def convention_not_followed(tool: ToolShape) -> Hits:
    if (names := tool.contract.convention) and (roles := tool.missing_roles):
        missing = ", ".join(getattr(names, role) for role in roles)
        yield Hit(tool.output.pointer, missing=missing)


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    0.1,
    kind=Kind.UNMET,
    spans_tools=True,
    reads=(),
    message=Message("The tools share no response convention yet."),
    reason=Message("When all tools answer in one shape, the instructions explain it once."),
    bad=toolset(*_TWO),
    good=toolset(*_TWO, responses={}),
)
def convention_missing(catalog: ToolsetContext) -> Hits:
    if len(catalog.tools) > 1 and catalog.settings.convention is None:
        yield Hit("/responses")


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    0.05,
    kind=Kind.UNMET,
    spans_tools=True,
    reads=(),
    message=Message("The server instructions do not explain the response convention."),
    reason=Message("The model has to be told once what a cut list and an empty one mean."),
    bad=toolset(*_TWO, responses={}),
    good=toolset(*_TWO, responses={}, instructions=convention.paragraph(Convention(), str)),
)
def convention_unexplained(catalog: ToolsetContext) -> Hits:
    names = catalog.settings.convention
    if names and not convention.is_explained(catalog.settings.instructions, names):
        yield Hit("/instructions")
