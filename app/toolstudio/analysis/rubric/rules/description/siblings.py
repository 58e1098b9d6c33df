"""Axis 2: whether a description sets its tool apart from the others in the toolset."""

from collections.abc import Iterator

from toolstudio.analysis.rubric.description import (
    ROLE_WEIGHTS,
    SAYING_WEIGHT,
    SCOPE_TERMS,
    SCOPE_WEIGHT,
    detail_earned,
    unearned_part,
)
from toolstudio.analysis.rubric.example_builders import definition, toolset
from toolstudio.analysis.rubric.rivals import namesakes
from toolstudio.analysis.rubric.rule import Axis, Hit, Hits, Kind, rule
from toolstudio.analysis.rubric.summary import SharedSentence, ToolSummary
from toolstudio.analysis.rubric.toolset_context import ToolsetContext
from toolstudio.analysis.text.prose import SentenceRole
from toolstudio.analysis.text.words import excerpt
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import JsonObject

_APART_WEIGHT = sum(ROLE_WEIGHTS.values())
_SAID_ONCE = Message("What holds for every tool belongs in the server instructions, once.")
_WHEN = "Use this when a customer forgot an order number."


def _beside_a_namesake(more: str) -> JsonObject:
    recent = "Lists recent purchases. Use this when a customer wants recent orders, not older ones."
    return toolset(
        definition("find_orders", recent),
        definition("search_orders", f"Finds purchases by product or courier. {more}"),
    )


def _three_tools(sentence: str) -> JsonObject:
    return toolset(
        *(
            definition(f"get_{it}", f"Shows one {it} of the shop. {sentence.format(it=it)}")
            for it in ("order", "invoice", "coupon")
        )
    )


def _not_told_apart(catalog: ToolsetContext, *, says_when: bool) -> Hits:
    for index, other in namesakes(catalog).items():
        tool = catalog.tools[index]
        is_asked = tool.credit and tool.language != "other" and tool.unmet_roles
        if is_asked and says_when == (SentenceRole.WHEN not in tool.unmet_roles):
            # The finding on a description that says little stands for the rest of these parts.
            share = sum(ROLE_WEIGHTS[role] for role in tool.unmet_roles) / _APART_WEIGHT
            yield Hit("/description", share * detail_earned(tool.credit), index, other=other)


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    _APART_WEIGHT,
    kind=Kind.UNMET,
    spans_tools=True,
    message=Message("Say when to use this rather than `{other}`, in words a user would say."),
    reason=Message("The names promise the same job, so only the situation can decide."),
    bad=_beside_a_namesake("Use this when you need it."),
    good=_beside_a_namesake(_WHEN),
)
def when_missing(catalog: ToolsetContext) -> Hits:
    return _not_told_apart(catalog, says_when=False)


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    _APART_WEIGHT,
    kind=Kind.UNMET,
    spans_tools=True,
    message=Message("Say what this does not do, and leaves to `{other}`."),
    reason=Message("A stated boundary keeps the tool from being called for its neighbour's job."),
    bad=_beside_a_namesake(_WHEN),
    good=_beside_a_namesake(f"{_WHEN} For the latest orders, use find_orders."),
)
def boundary_missing(catalog: ToolsetContext) -> Hits:
    return _not_told_apart(catalog, says_when=True)


def _pasted_hit(catalog: ToolsetContext, index: int, text: str, share: float = 1.0) -> Hit:
    return Hit(
        "/description", share, index, count=catalog.sentence_uses[text], sentence=excerpt(text)
    )


def _pasted_roles(
    tool: ToolSummary, pasted: list[SharedSentence]
) -> Iterator[tuple[SentenceRole, str]]:
    """Yields the roles that only pasted sentences fill, each with one such sentence."""
    for role in ROLE_WEIGHTS:
        saying = [sentence for sentence in tool.sentences if role in sentence.roles]
        if saying and all(sentence in pasted for sentence in saying):
            yield role, saying[0].text


def _only_pasted(catalog: ToolsetContext, role: SentenceRole) -> Hits:
    for index, pasted in catalog.pasted.items():
        if text := dict(_pasted_roles(catalog.tools[index], pasted)).get(role):
            yield _pasted_hit(catalog, index, text)


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    kind=Kind.GUESS,
    spans_tools=True,
    reads=("sentences", "texts"),
    message=Message("{count} tools give the same situation: “{sentence}”. Give this one's own."),
    reason=Message("A sentence that stands under every tool cannot help to choose one."),
    bad=_three_tools("Use this when a customer has a question about the shop."),
    good=_three_tools("Use this when a customer disputes one {it}."),
)
def when_pasted(catalog: ToolsetContext) -> Hits:
    return _only_pasted(catalog, SentenceRole.WHEN)


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    kind=Kind.GUESS,
    spans_tools=True,
    reads=("sentences", "texts"),
    message=Message("{count} tools give the same boundary: “{sentence}”. Give this one's own."),
    reason=_SAID_ONCE,
    bad=_three_tools("It does not cover any other shop."),
    good=_three_tools("It does not cancel the {it}."),
)
def boundary_pasted(catalog: ToolsetContext) -> Hits:
    return _only_pasted(catalog, SentenceRole.BOUNDARY)


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    SAYING_WEIGHT,
    kind=Kind.UNMET,
    spans_tools=True,
    reads=("sentences", "texts", "credit", "unmet_roles"),
    message=Message(
        "Say more that is true of this tool alone. "
        "“{sentence}” stands under {count} tools, so it does not tell them apart."
    ),
    reason=_SAID_ONCE,
    bad=_three_tools("Our shop has delighted families since 1990."),
    good=_three_tools("Each {it} includes tax."),
)
def description_pasted(catalog: ToolsetContext) -> Hits:
    # The only two tools of a toolset are often twins, which rightly share much.
    for index, pasted in catalog.pasted.items() if len(catalog.tools) > 2 else ():
        tool = catalog.tools[index]
        own = tool.credit - sum(sentence.credit for sentence in pasted)
        unmet = tool.unmet_roles.union(dict(_pasted_roles(tool, pasted)))
        lost = unearned_part(own, unmet) - unearned_part(tool.credit, tool.unmet_roles)
        if own < SCOPE_TERMS <= tool.credit:
            lost += SCOPE_WEIGHT
        if lost > 0:
            yield _pasted_hit(catalog, index, pasted[0].text, lost / SAYING_WEIGHT)
