"""Axis 2: what the description says, judged from the tool alone."""

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.description import (
    SAYING_WEIGHT,
    SCOPE_TERMS,
    SCOPE_WEIGHT,
    unearned_part,
)
from toolstudio.analysis.rubric.example_builders import described, named
from toolstudio.analysis.rubric.rule import Axis, Hit, Hits, Kind, rule
from toolstudio.analysis.text.prose import SentenceRole
from toolstudio.analysis.text.words import excerpt
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message

# A tool that says nothing of its purpose cannot show that it is needed, or well shaped.
NEED_A_PURPOSE = (Axis.COUNT, Axis.INPUT)
_CUES_EARN_NOTHING = Message(
    "A phrase such as “use this when” earns nothing. What follows it must be about the tool."
)
# A sound sentence in synonyms looks the same to the rules as padding, so this claims neither.
_UNTIED = Message(
    "The rules cannot tell whether “{sentence}” is about this tool, so it earns nothing. "
    "If it is, name in it what the tool acts on."
)
_WORTH_SAYING = {
    SentenceRole.WHEN: Message("when to use it"),
    SentenceRole.RETURNS: Message("what comes back"),
    SentenceRole.BOUNDARY: Message("what it does not cover"),
}
_ALWAYS_WORTH_SAYING = (Message("its limits"), Message("what it needs first"))
_SCOPE = "Shows the items, price and delivery state of one purchase."
_GOOD = described(_SCOPE)
_FULL = (
    f"{_SCOPE} Use this when a customer asks where an order is, or what it cost. "
    "Prices are in won and include tax. The delivery state is the courier's latest scan, "
    "at most an hour old. It does not cancel or refund an order. "
    "An order has up to fifty lines, each with its maker and quantity."
)


def _left_unsaid(tool: ToolContext) -> dict[str, Message]:
    """Returns two things to suggest, and never one that the description is seen to say."""
    said = {role for sentence in tool.prose.sentences for role in sentence.roles}
    said |= {SentenceRole.RETURNS} if tool.has_output else set()
    unsaid = [text for role, text in _WORTH_SAYING.items() if tool.is_readable and role not in said]
    first, second, *_ = *unsaid, *_ALWAYS_WORTH_SAYING
    return {"first": first, "second": second}


def _only_repeats_the_name(tool: ToolContext) -> bool:
    if tool.prose.says["scope"]:
        return False
    return len(set().union(*(sentence.terms for sentence in tool.prose.sentences))) < SCOPE_TERMS


def _says_little(tool: ToolContext) -> Hits:
    """Saying little is one cause, so one finding stands for all the parts that it leaves out."""
    prose = tool.prose
    unearned = unearned_part(prose.credit, prose.unmet_roles)
    unearned += 0 if prose.says["scope"] else SCOPE_WEIGHT
    if prose.has_purpose and unearned:
        yield Hit("/description", unearned / SAYING_WEIGHT, None, **_left_unsaid(tool))


def _untied(tool: ToolContext, role: SentenceRole) -> Hits:
    said = tool.prose.saying(role)
    if said and tool.prose.has_purpose and tool.is_readable and role in tool.prose.unmet_roles:
        yield Hit("/description", sentence=excerpt(said[0].text))


@rule(
    Axis.DESCRIPTION,
    Severity.WARNING,
    0.99,
    kind=Kind.UNASSESSED,
    other_axes=NEED_A_PURPOSE,
    message=Message("There is no description yet. Say what the tool does and when to use it."),
    reason=Message("A model never sees the code. It chooses a tool by this text."),
    bad=named("get_order"),
    good=_GOOD,
)
def description_missing(tool: ToolContext) -> Hits:
    if not tool.description:
        yield Hit("/description")


@rule(
    Axis.DESCRIPTION,
    Severity.WARNING,
    0.99,
    kind=Kind.UNASSESSED,
    other_axes=NEED_A_PURPOSE,
    message=Message("This description would fit any tool. Say what this one does, and to what."),
    reason=Message("Words such as data, item and operation give the model nothing to choose by."),
    bad=described("Gets data. Use this when you need it."),
    good=_GOOD,
)
def description_hollow(tool: ToolContext) -> Hits:
    if tool.description and not tool.prose.has_purpose:
        yield Hit("/description")


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    SAYING_WEIGHT,
    kind=Kind.UNMET,
    message=Message("The description adds little to the name. Say {first}, or {second}."),
    reason=Message("The model has already read the name. The scope is what it still lacks."),
    bad=described("Gets an order."),
    good=_GOOD,
)
def scope_missing(tool: ToolContext) -> Hits:
    return _says_little(tool) if _only_repeats_the_name(tool) else ()


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    SAYING_WEIGHT,
    kind=Kind.UNMET,
    message=Message("Say more that a model cannot guess, such as {first}, or {second}."),
    reason=Message(
        "Each sentence about this tool earns for the new words that it brings. "
        "A sentence that could stand under any tool earns nothing."
    ),
    bad=_GOOD,
    good=described(_FULL),
)
def description_thin(tool: ToolContext) -> Hits:
    return () if _only_repeats_the_name(tool) else _says_little(tool)


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    kind=Kind.GUESS,
    message=_UNTIED,
    reason=_CUES_EARN_NOTHING,
    bad=described(f"{_SCOPE} Use this when bananas dance."),
    good=described(f"{_SCOPE} Use this when a delivery is late."),
)
def when_untied(tool: ToolContext) -> Hits:
    return _untied(tool, SentenceRole.WHEN)


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    kind=Kind.GUESS,
    message=_UNTIED,
    reason=_CUES_EARN_NOTHING,
    bad=described(f"{_SCOPE} It does not juggle."),
    good=described(f"{_SCOPE} It does not cancel a purchase."),
)
def boundary_untied(tool: ToolContext) -> Hits:
    return _untied(tool, SentenceRole.BOUNDARY)


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    kind=Kind.GUESS,
    message=Message(
        "When to use it and its boundary were not assessed. The rules read those only in "
        "English and Korean."
    ),
    reason=Message("Text in another language earns for its substance alone."),
    bad=described("查询一个订单的商品、价格和配送状态。"),
    good=described("주문 한 건의 상품, 금액, 배송 상태를 보여 줍니다."),
)
def language_not_judged(tool: ToolContext) -> Hits:
    if tool.prose.has_purpose and not tool.is_readable:
        yield Hit("/description")
