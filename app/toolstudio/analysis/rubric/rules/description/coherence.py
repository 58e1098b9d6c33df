"""Axis 2: whether the descriptions agree with the names, the arguments and each other."""

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import TEXT, definition, described, fields, toolset
from toolstudio.analysis.rubric.rule import Axis, Hit, Hits, rule
from toolstudio.analysis.rubric.summary import cache_by_summary
from toolstudio.analysis.rubric.toolset_context import ToolsetContext
from toolstudio.analysis.text.names import VERBS, opening_verb, verb_of
from toolstudio.analysis.text.words import stem, words
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message

MISSING_TOOL_WEIGHT = 0.3
_PLAIN_VERBS = frozenset({"get", "list", "search", "create", "add", "update", "delete", "remove"})
_NEXT_PAGE = "Lists purchases. For more, call again with the `cursor` parameter."


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    0.4,
    message=Message("The description seems to be about something other than `{name}`."),
    reason=Message("When the name and the description disagree, the model trusts neither."),
    bad=described("Deletes one invoice for good.", "get_invoice"),
    good=described("Shows the lines and total of one invoice.", "get_invoice"),
)
def description_off_topic(tool: ToolContext) -> Hits:
    opening = opening_verb(tool.prose.opening)
    if tool.verb in _PLAIN_VERBS and opening in _PLAIN_VERBS:
        is_said = stem(tool.verb) in tool.lower_description
        if VERBS[tool.verb] != VERBS[opening] and not is_said:
            yield Hit("/description", name=tool.name)


@cache_by_summary
def _is_spelled_like(name: str, sibling: str) -> bool:
    """Whether `name` follows a tool's naming, unlike `read-only` or another API's `setTimeout`."""
    mine, theirs = words(name), words(sibling)
    same_style = all((sign in name) == (sign in sibling) for sign in "_-")
    opens_alike = mine[:1] == theirs[:1] or ("_" in name and mine[0] == verb_of(mine))
    return same_style and opens_alike


@rule(
    Axis.DESCRIPTION,
    Severity.WARNING,
    MISSING_TOOL_WEIGHT,
    spans_tools=True,
    reads=("name", "former_names", "calls", "vocabulary"),
    message=Message("The text sends the model to `{name}`, but no tool here has that name."),
    reason=Message(
        "Models call the names that they read, also those that were renamed or removed."
    ),
    bad=described("Shows one purchase. Call list_orders first."),
    good=toolset(definition("get_order", "Call list_orders first."), definition("list_orders")),
)
def mentions_missing_tool(catalog: ToolsetContext) -> Hits:
    unknown = [
        (index, pointer, name)
        for index, tool in enumerate(catalog.tools)
        for pointer, name in tool.calls
        if name not in catalog.names and _is_spelled_like(name, tool.name)
    ]
    names = {name for _, _, name in unknown}
    vocabularies = (
        t.vocabulary for t in catalog.tools if names and not names.isdisjoint(t.vocabulary)
    )
    fields_and_choices = frozenset().union(*vocabularies)
    for index, pointer, name in unknown:
        if name not in fields_and_choices and name not in catalog.known_names:
            yield Hit(pointer, tool=index, name=name)


@rule(
    Axis.DESCRIPTION,
    Severity.WARNING,
    0.3,
    spans_tools=True,
    message=Message("The description mentions a parameter `{name}` that this tool does not have."),
    reason=Message("The model will send it, and the call will be refused or the value ignored."),
    bad=described(_NEXT_PAGE, "list_orders"),
    good=toolset(definition("list_orders", _NEXT_PAGE, inputSchema=fields(cursor=TEXT))),
)
def mentions_missing_parameter(catalog: ToolsetContext) -> Hits:
    for index, tool in enumerate(catalog.tools):
        for name in tool.parameter_mentions:
            # It may be a parameter of another tool that the description speaks of.
            others = (catalog.by_name[other] for other in tool.mentioned & catalog.names)
            if name not in catalog.names and not any(name in o.vocabulary for o in others):
                yield Hit("/description", tool=index, name=name)
