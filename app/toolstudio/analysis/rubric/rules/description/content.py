"""Axis 2: what the description says, judged from the tool alone."""

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.description import detail_earned
from toolstudio.analysis.rubric.example_builders import described, named
from toolstudio.analysis.rubric.rule import Axis, Hit, Hits, Kind, rule
from toolstudio.analysis.rubric.summary import ToolsetContext
from toolstudio.analysis.text.prose import SentenceRole
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message

# The parts of the axis. The rest of it is earned by stating a purpose at all.
SCOPE_WEIGHT, DETAIL_WEIGHT, WHEN_WEIGHT, BOUNDARY_WEIGHT = 0.1, 0.55, 0.13, 0.12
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
_SCOPE = "Shows the items, price and delivery state of one purchase."
_GOOD = described(_SCOPE)
_FULL = (
    f"{_SCOPE} Use this when a customer asks where an order is, or what it cost. "
    "Prices are in won and include tax. The delivery state is the courier's latest scan, "
    "at most an hour old. It does not cancel or refund an order. "
    "An order has up to fifty lines, each with its maker and quantity."
)


def _lacks(tool: ToolContext, role: SentenceRole) -> bool:
    """Without any purpose, one finding says so, rather than one for each missing part."""
    return tool.prose.has_purpose and tool.is_readable and not tool.prose.saying(role)


def _untied(catalog: ToolsetContext, role: SentenceRole) -> Hits:
    """What a tool leaves to others is often a sibling's subject, which ties it too."""
    for index, tool in enumerate(catalog.tools):
        if role in tool.untied:
            sentence, keys = tool.untied[role]
            if keys.isdisjoint(catalog.subjects):
                yield Hit("/description", tool=index, sentence=sentence[:80])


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
    SCOPE_WEIGHT + DETAIL_WEIGHT,
    kind=Kind.UNMET,
    message=Message("The description adds little to the name. Say what it covers."),
    reason=Message("The model has already read the name. The scope is what it still lacks."),
    bad=described("Gets an order."),
    good=_GOOD,
)
def scope_missing(tool: ToolContext) -> Hits:
    if tool.prose.has_purpose and not tool.prose.says["scope"]:
        # It lacks detail too, and one finding stands for both.
        unearned = SCOPE_WEIGHT + DETAIL_WEIGHT * (1 - detail_earned(tool.prose.credit))
        yield Hit("/description", unearned / (SCOPE_WEIGHT + DETAIL_WEIGHT))


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    DETAIL_WEIGHT,
    kind=Kind.UNMET,
    message=Message(
        "Say more that a model cannot guess, such as what comes back, limits or order."
    ),
    reason=Message(
        "Each sentence about this tool earns for the new words that it brings. "
        "A sentence that could stand under any tool earns nothing."
    ),
    bad=_GOOD,
    good=described(_FULL),
)
def description_thin(tool: ToolContext) -> Hits:
    if tool.prose.says["scope"] and (unearned := 1 - detail_earned(tool.prose.credit)):
        yield Hit("/description", unearned)


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    WHEN_WEIGHT,
    kind=Kind.UNMET,
    message=Message("Say when to use it, in words a user would say."),
    reason=Message(
        "The model matches a request against this text, so it needs the situation. "
        "“When you need it” names none."
    ),
    bad=described(f"{_SCOPE} Use this when you need it."),
    good=described(f"{_SCOPE} Use this when a customer asks where a parcel is."),
)
def when_missing(tool: ToolContext) -> Hits:
    if _lacks(tool, SentenceRole.WHEN):
        yield Hit("/description")


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    WHEN_WEIGHT,
    kind=Kind.UNMET,
    spans_tools=True,
    message=_UNTIED,
    reason=_CUES_EARN_NOTHING,
    bad=described(f"{_SCOPE} Use this when bananas dance."),
    good=described(f"{_SCOPE} Use this when a delivery is late."),
)
def when_untied(catalog: ToolsetContext) -> Hits:
    return _untied(catalog, SentenceRole.WHEN)


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    BOUNDARY_WEIGHT,
    kind=Kind.UNMET,
    message=Message("Say what it does not do."),
    reason=Message("A stated boundary keeps the tool from being called for its neighbour's job."),
    bad=described(f"{_SCOPE} Do not use it for anything else."),
    good=described(f"{_SCOPE} It does not cancel or refund."),
)
def boundary_missing(tool: ToolContext) -> Hits:
    if _lacks(tool, SentenceRole.BOUNDARY):
        yield Hit("/description")


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    BOUNDARY_WEIGHT,
    kind=Kind.UNMET,
    spans_tools=True,
    message=_UNTIED,
    reason=_CUES_EARN_NOTHING,
    bad=described(f"{_SCOPE} It does not juggle."),
    good=described(f"{_SCOPE} It does not cancel a purchase."),
)
def boundary_untied(catalog: ToolsetContext) -> Hits:
    return _untied(catalog, SentenceRole.BOUNDARY)


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    WHEN_WEIGHT + BOUNDARY_WEIGHT,
    kind=Kind.UNMET,
    message=Message(
        "When to use it and its boundary were not assessed. The rules read those only in "
        "English and Korean."
    ),
    reason=Message(
        "Text in another language earns for its substance alone. Waive this if it says both."
    ),
    bad=described("查询一个订单的商品、价格和配送状态。"),
    good=described("주문 한 건의 상품, 금액, 배송 상태를 보여 줍니다."),
)
def language_not_judged(tool: ToolContext) -> Hits:
    if tool.prose.has_purpose and not tool.is_readable:
        yield Hit("/description")
