"""Axis 2: whether the descriptions agree with the names, the arguments and each other."""

from collections import Counter, defaultdict

from toolstudio.analysis.rubric.example_builders import TEXT, definition, described, fields, toolset
from toolstudio.analysis.rubric.rule import Axis, Hit, Hits, rule
from toolstudio.analysis.rubric.rules.description.content import BOUNDARY_WEIGHT, WHEN_WEIGHT
from toolstudio.analysis.rubric.summary import ToolsetContext, ToolSummary, cache_by_summary
from toolstudio.analysis.text.names import VERBS, verb_of
from toolstudio.analysis.text.words import TRANSLATABLE, stem, words
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message

_PASTED_IN = 3
_MOST_RIVALS = 20
_PLAIN_VERBS = frozenset({"get", "list", "search", "create", "add", "update", "delete", "remove"})
_NEXT_PAGE = "Lists purchases. For more, call again with the `cursor` parameter."
_SAME_USE = "Use this when a customer has a question."


def _strays(tool: ToolSummary) -> bool:
    """Abbreviations, and words that the glossary lacks, cannot be looked for."""
    if not (tool.topic and tool.opening and tool.topic.isdisjoint(tool.echoed)):
        return False
    if tool.language == "ko":
        return tool.topic <= TRANSLATABLE
    return tool.language == "en" and any(len(term) > 3 for term in tool.topic)


@cache_by_summary
def _is_off_topic(tool: ToolSummary) -> bool:
    return _strays(tool) or _opens_with_another_effect(tool)


def _opens_with_another_effect(tool: ToolSummary) -> bool:
    if tool.verb not in _PLAIN_VERBS or tool.opening_verb not in _PLAIN_VERBS:
        return False
    return VERBS[tool.verb] != VERBS[tool.opening_verb] and stem(tool.verb) not in tool.echoed


def _naming_a_sibling(catalog: ToolsetContext) -> set[int]:
    """Descriptions that open with all of a sibling's name, and lack what sets their own apart."""
    named: dict[tuple[str, str], tuple[ToolSummary, ...]] = defaultdict(tuple)
    for tool in catalog.tools:
        if len(named[key := (tool.verb, max(tool.topic, default=""))]) < _MOST_RIVALS:
            named[key] += (tool,)
    return {
        index
        for index, tool in enumerate(catalog.tools)
        for key in _openings(tool)
        if key in named and _describes_one_of(tool, named[key])
    }


@cache_by_summary
def _openings(tool: ToolSummary) -> list[tuple[str, str]]:
    is_checkable = tool.language == "en" or tool.topic <= TRANSLATABLE
    if not (is_checkable and tool.opening_verb) or tool.topic <= tool.echoed:
        return []
    return [(tool.opening_verb, word) for word in tool.opening]


@cache_by_summary
def _describes_one_of(tool: ToolSummary, siblings: tuple[ToolSummary, ...]) -> bool:
    return any(_describes_instead(tool, sibling) for sibling in siblings)


def _describes_instead(tool: ToolSummary, sibling: ToolSummary) -> bool:
    theirs, ours = sibling.topic - tool.topic, tool.topic - sibling.topic
    return bool(theirs and ours) and theirs <= tool.opening and ours.isdisjoint(tool.echoed)


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    0.6,
    spans_tools=True,
    message=Message("The description seems to be about something other than `{name}`."),
    reason=Message("When the name and the description disagree, the model trusts neither."),
    bad=described("Shows tomorrow's weather in one city.", "get_invoice"),
    good=described("Shows the lines and total of one invoice.", "get_invoice"),
)
def description_off_topic(catalog: ToolsetContext) -> Hits:
    misplaced = _naming_a_sibling(catalog)
    for index, tool in enumerate(catalog.tools):
        if index in misplaced or _is_off_topic(tool):
            yield Hit("/description", tool=index, name=tool.name)


def _pasted(catalog: ToolsetContext, part: str) -> Hits:
    uses = Counter(pair for tool in catalog.tools for pair in tool.evidence if pair[0] == part)
    least = min(_PASTED_IN, max(len(catalog.tools), 2))
    for index, tool in enumerate(catalog.tools):
        for pair in tool.evidence:
            if uses[pair] >= least:
                yield Hit("/description", tool=index, count=uses[pair], sentence=pair[1][:80])


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    WHEN_WEIGHT,
    spans_tools=True,
    message=Message("{count} tools give the same situation: “{sentence}”. Give this one's own."),
    reason=Message("A sentence that stands under every tool cannot help to choose one."),
    bad=toolset(definition("get_order", _SAME_USE), definition("get_invoice", _SAME_USE)),
    good=toolset(
        definition("get_order", "Use this when a customer asks where a parcel is."),
        definition("get_invoice", "Use this when a customer needs a tax receipt."),
    ),
)
def when_pasted(catalog: ToolsetContext) -> Hits:
    return _pasted(catalog, "when")


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    BOUNDARY_WEIGHT,
    spans_tools=True,
    message=Message("{count} tools give the same boundary: “{sentence}”. Give this one's own."),
    reason=Message("What holds for every tool belongs in the server instructions, once."),
    bad=toolset(definition("get_order", "Never guess."), definition("get_invoice", "Never guess.")),
    good=toolset(
        definition("get_order", "It does not show taxes."),
        definition("get_invoice", "It does not track parcels."),
    ),
)
def boundary_pasted(catalog: ToolsetContext) -> Hits:
    return _pasted(catalog, "boundary")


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
    0.3,
    spans_tools=True,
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
    fields_and_choices = {name for tool in catalog.tools for name in names & tool.vocabulary}
    for index, pointer, name in unknown:
        if name not in fields_and_choices:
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
    by_name = {tool.name: tool for tool in catalog.tools}
    for index, tool in enumerate(catalog.tools):
        for name in tool.parameter_mentions:
            # It may be a parameter of another tool that the description speaks of.
            others = (by_name[other] for other in tool.mentioned & catalog.names)
            if name not in catalog.names and not any(name in o.vocabulary for o in others):
                yield Hit("/description", tool=index, name=name)
