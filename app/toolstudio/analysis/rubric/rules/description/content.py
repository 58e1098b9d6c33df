"""Axis 2: what the description says, judged from the tool alone."""

import re
from collections import Counter
from math import log2

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import described, named
from toolstudio.analysis.rubric.rule import Axis, Hit, Hits, rule
from toolstudio.analysis.text.words import terms
from toolstudio.clients import tokenizer
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message

WHEN_WEIGHT, BOUNDARY_WEIGHT = 0.35, 0.2
_COMFORTABLE_WORDS = 150
_PLACEHOLDER = re.compile(
    r"(?i:lorem ipsum|dolor sit amet)|\b(?:TODO|TBD|FIXME):|^(?:TODO|TBD)\b|asdf"
)
_PLAIN_WORD = re.compile(r"(?<= )[a-z]{3,}(?=[ ,]|\.(?: |$))")
_SCOPE = "Shows the items, price and delivery state of one purchase."
_GOOD = described(_SCOPE)


def _has_substance(tool: ToolContext) -> bool:
    """Without any, one finding says so, rather than one for each missing part."""
    return tool.is_readable and bool(tool.prose.terms)


@rule(
    Axis.DESCRIPTION,
    Severity.WARNING,
    0.95,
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
    0.93,
    message=Message("This description would fit any tool. Say what this one does, and to what."),
    reason=Message("Words such as data, item and operation give the model nothing to choose by."),
    bad=described("Gets data. Use this when you need it."),
    good=_GOOD,
)
def description_hollow(tool: ToolContext) -> Hits:
    if tool.description and tool.is_readable and not _has_substance(tool):
        yield Hit("/description")


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    0.5,
    message=Message("The description adds little to the name. Say what it covers."),
    reason=Message("The model has already read the name. The scope is what it still lacks."),
    bad=described("Gets an order."),
    good=_GOOD,
)
def scope_missing(tool: ToolContext) -> Hits:
    if _has_substance(tool) and not tool.prose.scope:
        yield Hit("/description")


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    WHEN_WEIGHT,
    message=Message("Say when to use it, in words a user would say."),
    reason=Message(
        "The model matches a request against this text, so it needs the situation. "
        "“When you need it” names none."
    ),
    bad=described(f"{_SCOPE} Use this when you need it."),
    good=described(f"{_SCOPE} Use this when a customer asks where a parcel is."),
)
def when_missing(tool: ToolContext) -> Hits:
    if _has_substance(tool) and not tool.prose.when:
        yield Hit("/description")


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    BOUNDARY_WEIGHT,
    message=Message("Say what it does not do."),
    reason=Message("A stated boundary keeps the tool from being called for its neighbour's job."),
    bad=described(f"{_SCOPE} Do not use it for anything else."),
    good=described(f"{_SCOPE} It does not cancel or refund."),
)
def boundary_missing(tool: ToolContext) -> Hits:
    if _has_substance(tool) and not tool.prose.boundary:
        yield Hit("/description")


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    message=Message("The wording was not judged: the phrase rules read English and Korean only."),
    reason=Message("Text in another language gets the structural rules, and loses no points here."),
    bad=described("查询一个订单的商品、价格和配送状态。"),
    good=described("주문 한 건의 상품, 금액, 배송 상태를 보여 줍니다."),
)
def language_not_judged(tool: ToolContext) -> Hits:
    if not tool.is_readable:
        yield Hit("/description")


@rule(
    Axis.DESCRIPTION,
    Severity.WARNING,
    0.8,
    message=Message("`{text}` is placeholder text."),
    reason=Message("The model takes every word as meant."),
    bad=described("Lorem ipsum dolor sit amet."),
    good=_GOOD,
)
def placeholder_text(tool: ToolContext) -> Hits:
    if match := _PLACEHOLDER.search(tool.description):
        yield Hit("/description", text=match[0])


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    0.8,
    message=Message("Most of these words are unfamiliar. Use those that a user would say."),
    reason=Message("A model cannot match a request with made-up words or private jargon."),
    bad=described("Gets the blorp snark wibble frobnitz of a zorble."),
    good=_GOOD,
)
def description_unfamiliar(tool: ToolContext) -> Hits:
    # A word that models know is one token, and an invented one is several.
    plain = _PLAIN_WORD.findall(tool.description[:600]) if tool.prose.language == "en" else []
    telling = [word for word in dict.fromkeys(plain) if terms(word)]
    if len(telling) >= 5 and tokenizer.count(" " + " ".join(telling)) >= 1.9 * len(telling):
        yield Hit("/description")


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    0.3,
    message=Message("The description repeats itself. Say each thing once."),
    reason=Message("Repetition costs tokens on every turn and adds nothing to choose by."),
    bad=described(f"{_SCOPE} {_SCOPE}"),
    good=_GOOD,
)
def description_repetitive(tool: ToolContext) -> Hits:
    long_sentences = [sentence for sentence in tool.prose.sentences if len(sentence) > 40]
    repeats = len(long_sentences) - len(set(long_sentences))
    uses = Counter(term for term in tool.prose.terms if term not in tool.name_terms)
    most_used = max(uses.values(), default=0)
    if repeats * 4 > len(long_sentences) or most_used >= max(5, len(tool.prose.terms) * 0.4):
        yield Hit("/description")


@rule(
    Axis.DESCRIPTION,
    Severity.HINT,
    0.12,
    message=Message("{count} words is long. Move details to the fields that they are about."),
    reason=Message("The description is paid for on every turn, whether or not the tool is called."),
    bad=described(" ".join([_SCOPE] * 16)),
    good=_GOOD,
)
def description_long(tool: ToolContext) -> Hits:
    count = len(tool.description.split())
    if count > _COMFORTABLE_WORDS:
        yield Hit("/description", log2(count / _COMFORTABLE_WORDS), count=count)
