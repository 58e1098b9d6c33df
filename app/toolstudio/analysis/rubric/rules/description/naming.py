"""Axis 2: the tool's name."""

from collections import Counter

from toolstudio.analysis.rubric import fix_builders
from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import named
from toolstudio.analysis.rubric.rule import Axis, Fix, Hit, Hits, rule
from toolstudio.analysis.rubric.summary import ToolsetContext
from toolstudio.analysis.text import names
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message

RENAME = Fix(
    Message("Rename it to `{suggestion}`"), fix_builders.use_suggestion, fix_builders.CHANGES_NAME
)
_SYNONYMS = {"fetch": "get", "retrieve": "get", "find": "search", "modify": "update"}


def portable_name(name: str) -> str | None:
    suggestion = names.snake_case(name)
    return suggestion if names.SNAKE_CASE.fullmatch(suggestion) and len(suggestion) < 40 else None


@rule(
    Axis.DESCRIPTION,
    Severity.WARNING,
    0.6,
    message=Message("`{name}` could be any tool. Name what it acts on, as in `search_orders`."),
    reason=Message("Some clients show a model only the names until it picks a tool."),
    bad=named("get_data"),
    good=named("get_apartment_trades"),
)
def name_vague(tool: ToolContext) -> Hits:
    if tool.name.isascii() and tool.name and names.is_vague(tool.name_words):
        yield Hit("/name", name=tool.name)


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    0.1,
    fix=RENAME,
    message=Message("`{name}` is not in lower snake case."),
    reason=Message("Lower snake case is the one spelling that every client accepts unchanged."),
    bad=named("getOrder"),
    good=named("get_order"),
)
def name_not_snake_case(tool: ToolContext) -> Hits:
    if tool.name and not names.SNAKE_CASE.fullmatch(tool.name):
        yield Hit("/name", name=tool.name, suggestion=portable_name(tool.name))


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    0.1,
    message=Message("`{name}` is one word, or has no common verb. Prefer `verb_noun`."),
    reason=Message("The verb tells the model whether a tool reads, creates or deletes."),
    bad=named("orders"),
    good=named("list_orders"),
)
def name_not_verb_noun(tool: ToolContext) -> Hits:
    judged = tool.name.isascii() and not names.is_vague(tool.name_words)
    # No list holds every verb, but a description usually opens with the one in the name.
    has_verb = tool.verb or tool.description.lower().startswith(tuple(tool.name_words[:1]))
    if judged and (len(tool.name_words) == 1 or not has_verb):
        yield Hit("/name", name=tool.name)


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    0.08,
    spans_tools=True,
    message=Message("This says `{verb}` where its siblings say `{usual}`."),
    reason=Message("Two verbs for one action suggest a difference that is not there."),
    bad=named("get_order", "get_invoice", "fetch_customer"),
    good=named("get_order", "get_invoice", "get_customer"),
)
def name_inconsistent(catalog: ToolsetContext) -> Hits:
    uses = Counter(tool.verb for tool in catalog.tools)
    for index, tool in enumerate(catalog.tools):
        if tool.verb in _SYNONYMS and uses[_SYNONYMS[tool.verb]] > uses[tool.verb]:
            yield Hit("/name", tool=index, verb=tool.verb, usual=_SYNONYMS[tool.verb])
