"""Axis 5: errors tell the model its next move."""

import re

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import described, noted
from toolstudio.analysis.rubric.rule import Axis, Hit, Hits, rule
from toolstudio.analysis.rubric.rules.errors.cases import UNKNOWN
from toolstudio.analysis.text import phrases
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message
from toolstudio.runtime.notes import Outcome

_ERROR_FIELD = re.compile(r"(?:^|_)errors?(?:_|$)|오류|에러")
_ADVICE_FIELD = re.compile(r"retry|what_to_do|next_(?:step|action)|suggest|remed|조치|재시도")
_EMPTY_IS_ERROR = re.compile(
    r"(?i:(?:error|fails) (?:if|when) (?:there are )?(?:no (?:results|matches)|nothing matches))"
    r"|(?i:if (?:no (?:results|matches)|nothing matches)[^.;]{0,30}(?<!not) an error)"
    r"|결과가 없으면 (?:오류|에러)[를가]? ?(?:반환|돌려|발생|냅)"
)
_FAILS = "Fails if the order number is unknown."
_FAILS_HELPFULLY = "Fails if the order number is unknown; then ask the customer to check it."
_EMPTY = "If nothing matches, the list is empty."


def _failure(tool: ToolContext) -> bool:
    return bool(tool.contract.errors) or _failure_in_definition(tool)


def _failure_in_definition(tool: ToolContext) -> bool:
    return bool(tool.failure_sentences) or any(map(_ERROR_FIELD.search, tool.output.keys))


def _no_results(tool: ToolContext) -> bool:
    has_example = any(example.outcome is Outcome.EMPTY for example in tool.contract.examples)
    return has_example or any(map(phrases.NO_RESULTS.occurs_in, tool.outcome_sentences))


def _is_designed(tool: ToolContext) -> bool:
    return _failure(tool) or _no_results(tool)


@rule(
    Axis.ERRORS,
    Severity.HINT,
    0.97,
    message=Message("Errors are not designed yet. List when a call fails, and what to do then."),
    reason=Message("A model that is told only “request failed” retries blindly, or gives up."),
    bad=described("Shows one purchase. Returns an error on failure."),
    good=described(f"Shows one purchase. {_FAILS_HELPFULLY}"),
)
def errors_undesigned(tool: ToolContext) -> Hits:
    if tool.is_readable and not _is_designed(tool):
        yield Hit("/description")


@rule(
    Axis.ERRORS,
    Severity.HINT,
    0.9,
    message=Message("The output schema has no field for an error, and the prose was not judged."),
    reason=Message("In a language that the phrase rules do not read, only a schema is evidence."),
    bad=described("查询一个订单的商品、价格和配送状态。"),
    good=described(_FAILS),
)
def errors_not_evident(tool: ToolContext) -> Hits:
    if not tool.is_readable and not _is_designed(tool):
        yield Hit("/outputSchema")


@rule(
    Axis.ERRORS,
    Severity.HINT,
    0.7,
    message=Message("Say when a call fails, such as for a bad argument or an outage."),
    reason=Message("An empty result is a success. Real failures need their own account."),
    bad=described(_EMPTY, "search_orders"),
    good=described(f"{_EMPTY} {_FAILS_HELPFULLY}", "search_orders"),
)
def failure_undescribed(tool: ToolContext) -> Hits:
    if _no_results(tool) and not _failure(tool):
        yield Hit("/description")


@rule(
    Axis.ERRORS,
    Severity.HINT,
    0.6,
    message=Message("Say what is wrong when a call fails: what is unknown, refused or used up."),
    reason=Message("The model can correct a call only if it knows the cause."),
    bad=described("Returns an error if the purchase fails."),
    good=described(_FAILS),
)
def cause_missing(tool: ToolContext) -> Hits:
    told = [] if tool.contract.errors else tool.failure_sentences
    if told and not any(map(phrases.CAUSE.search, told)):
        yield Hit("/description")


@rule(
    Axis.ERRORS,
    Severity.HINT,
    0.4,
    message=Message("Say what to do after an error, and whether a retry can help."),
    reason=Message("The cause alone leaves the model to guess its next move."),
    bad=described(_FAILS),
    good=described(_FAILS_HELPFULLY),
)
def next_step_missing(tool: ToolContext) -> Hits:
    advised = tool.contract.errors or phrases.NEXT_STEP.evidence(tool.failure_sentences)
    if _failure(tool) and not advised and not any(map(_ADVICE_FIELD.search, tool.output.keys)):
        yield Hit("/description")


@rule(
    Axis.ERRORS,
    Severity.HINT,
    0.35,
    message=Message("Say what comes back when nothing matches."),
    reason=Message("A model that takes no results for a failure retries, or invents an answer."),
    bad=described(_FAILS, "search_orders"),
    good=described(f"{_FAILS} {_EMPTY}", "search_orders"),
)
def no_results_undescribed(tool: ToolContext) -> Hits:
    if tool.is_listing and tool.is_readable and _failure(tool) and not _no_results(tool):
        yield Hit("/description")


@rule(
    Axis.ERRORS,
    Severity.WARNING,
    0.5,
    message=Message("No results is a success. Return an empty list, not an error."),
    reason=Message("An error says that the call was wrong, so the model changes good arguments."),
    bad=described("Returns an error if nothing matches.", "search_orders"),
    good=described(_EMPTY, "search_orders"),
)
def no_results_is_error(tool: ToolContext) -> Hits:
    if tool.is_listing and _EMPTY_IS_ERROR.search(tool.description):
        yield Hit("/description")


@rule(
    Axis.ERRORS,
    Severity.HINT,
    0.3,
    message=Message("No list of errors gives the words that the model will get."),
    reason=Message("A description can warn of a failure, but only a listed error is sent with it."),
    bad=described(_FAILS_HELPFULLY),
    good=noted(errors={"order_unknown": UNKNOWN}),
)
def error_list_missing(tool: ToolContext) -> Hits:
    if _failure_in_definition(tool) and not tool.contract.errors:
        yield Hit("/description")
