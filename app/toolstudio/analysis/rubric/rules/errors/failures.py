"""Axis 5: errors tell the model its next move."""

import re
from itertools import pairwise

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import (
    TEXT,
    UNKNOWN_ORDER,
    definition,
    described,
    fields,
    noted,
    toolset,
)
from toolstudio.analysis.rubric.rule import Axis, Hit, Hits, Kind, rule
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.analysis.text import phrases
from toolstudio.analysis.text.names import snake_case
from toolstudio.analysis.text.prose import SentenceRole
from toolstudio.analysis.text.substance import WeighedSentence
from toolstudio.clients.client import Severity
from toolstudio.design.responses.cases import ERRORS
from toolstudio.i18n.message import Message
from toolstudio.runtime.notes import Outcome
from toolstudio.runtime.replies import PLACEHOLDER

# What a tool can earn without a list of errors. Its schema refuses bad arguments, and its prose
# states what a call requires, that it can fail, why, and what to do then.
_SCHEMA_SHARE, _REQUIREMENT_SHARE = 0.2, 0.05
_MENTION_SHARE, _CAUSE_SHARE, _NEXT_STEP_SHARE = 0.08, 0.07, 0.1
_CONSTRAINTS = frozenset({"enum", "const", "pattern", "format", "minimum", "maximum", "minLength"})
_ADD_AN_ERROR = f"{ERRORS}:add-other"
_ERROR_FIELD = re.compile(r"(?:^|_)errors?(?:_|$)|오류|에러")
# The next step after an invalid or a missing argument goes without saying.
_INVALID = re.compile(r"invalid|not valid|(?:is|not) provided|유효하지|잘못된|올바르지")
_ADVICE_FIELD = re.compile(r"retry|what_to_do|next_(?:step|action)|suggest|remed|조치|재시도")
_EMPTY_IS_ERROR = re.compile(
    r"(?i:(?:error|fails) (?:if|when) (?:there are )?(?:no (?:results|matches)|nothing matches))"
    r"|(?i:if (?:no (?:results|matches)|nothing matches)[^.;]{0,30}(?<!not) an error)"
    r"|결과가 없으면 (?:오류|에러)[를가]? ?(?:반환|돌려|발생|냅)"
)
_NONE_LISTED = Message(
    "No errors are listed yet. List when a call fails, and what the model should do then."
)
_FAILS = "Shows an order. Fails if the order number is unknown."
_FAILS_HELPFULLY = (
    "Shows an order. Fails if the order number is unknown; then ask the customer to check it."
)
_EMPTY = "If nothing matches, the list is empty."


def _is_about_errors(tool: ToolShape) -> bool:
    """The errors that `get_error_log` speaks of are its subject, and not its own failures."""
    return "error" in tool.name_words or "errors" in tool.name_words


def _failures(tool: ToolContext) -> list[WeighedSentence]:
    return [] if _is_about_errors(tool) else tool.prose.earning(SentenceRole.FAILURE)


def _failure_texts(tool: ToolContext) -> list[str]:
    """Returns each sentence that tells of a failure, and the one after it, which may go on."""
    failures, sentences = _failures(tool), tool.prose.sentences
    if not failures:
        return []
    after = [later for earlier, later in pairwise(sentences) if earlier in failures]
    return [each.text.lower() for each in failures + after if SentenceRole.WHEN not in each.roles]


def _tells_of_failure(tool: ToolContext) -> bool:
    has_field = tool.prose.has_purpose and any(map(_ERROR_FIELD.search, tool.output.keys))
    return has_field or bool(_failures(tool))


def _tells_of_no_results(tool: ToolContext) -> bool:
    if any(example.outcome is Outcome.EMPTY for example in tool.contract.examples):
        return True
    if any(SentenceRole.NO_RESULTS in sentence.roles for sentence in tool.prose.sentences):
        return True
    return any(phrases.NO_RESULTS.search(field.description.lower()) for field in tool.output.fields)


def _lacks_cause(tool: ToolContext) -> bool:
    """False where only a field of the result tells of failure, since it will hold the cause."""
    texts = _failure_texts(tool)
    return bool(texts) and not any(map(phrases.CAUSE.search, texts))


def _asks_for_next_step(tool: ToolContext) -> bool:
    # A call without arguments leaves the model nothing to do differently.
    if not tool.input.fields:
        return False
    texts = _failure_texts(tool)
    is_advised = any(phrases.NEXT_STEP.search(text) or _INVALID.search(text) for text in texts)
    return not is_advised and not any(map(_ADVICE_FIELD.search, tool.output.keys))


def _refused_share(tool: ToolShape) -> float:
    """Returns the share of the arguments whose bad values the schema refuses by itself."""
    if not tool.input.fields:
        return 1.0
    return tool.input.share * sum(
        1.0 if field.kind == "boolean" or not _CONSTRAINTS.isdisjoint(field.flat) else 0.3
        for field in tool.input.fields
        if field.kind != "any"
    )


def _unearned_without_failures(tool: ToolContext) -> float:
    """Returns what is left of the axis when only the schema and stated requirements earn."""
    if not tool.prose.has_purpose:
        return 1.0
    has_requirement = any(map(phrases.REQUIREMENT.search, tool.tied_sentences))
    return 1 - _SCHEMA_SHARE * _refused_share(tool) - _REQUIREMENT_SHARE * has_requirement


def unearned_without_list(tool: ToolContext) -> float:
    """Returns the part of the axis that only a list of errors can still earn."""
    unearned = _unearned_without_failures(tool)
    if _tells_of_failure(tool):
        unearned -= _MENTION_SHARE + _CAUSE_SHARE + _NEXT_STEP_SHARE
    return unearned


def _is_about_the_tool(text: str, tool: ToolContext) -> bool:
    quotes_an_argument = not tool.input.keys.isdisjoint(map(snake_case, PLACEHOLDER.findall(text)))
    return quotes_an_argument or tool.result_topic.covers(text)


def _error_sentences(tool: ToolShape) -> list[str]:
    cases = tool.contract.errors.values()
    return [text for case in cases for text in (case.wrong, case.right, case.next_step)]


def has_own_error(tool: ToolContext) -> bool:
    return any(_is_about_the_tool(text, tool) for text in _error_sentences(tool))


def has_only_general_errors(tool: ToolContext) -> bool:
    """Whether its errors are all written out, and could be any tool's, like a rate limit.

    Such a list earns nothing. So what it lacks must cost nothing more, or a tool would lose points
    by being given an error that all tools share.
    """
    sentences = _error_sentences(tool)
    return bool(sentences) and all(sentences) and not has_own_error(tool)


def _only_in_definition(tool: ToolContext) -> bool:
    return not tool.contract.errors and _tells_of_failure(tool)


def _is_undesigned(tool: ToolContext) -> bool:
    return not tool.contract.errors and not _tells_of_failure(tool)


def _needs_errors(tool: ToolContext) -> bool:
    return _is_undesigned(tool) and not tool.cannot_fail and not _only_admits_failure(tool)


def _only_admits_failure(tool: ToolContext) -> bool:
    """Whether it says that it can fail, as in "or an error message", but nothing that earns."""
    is_bare = phrases.BARE_FAILURE.search(tool.lower_description)
    if not (is_bare or tool.prose.saying(SentenceRole.FAILURE)) or _is_about_errors(tool):
        return False
    is_correctable = bool(tool.input.fields) and not tool.cannot_fail
    return is_correctable and tool.is_readable and _is_undesigned(tool)


@rule(
    Axis.ERRORS,
    Severity.HINT,
    1.0,
    kind=Kind.UNMET,
    control=_ADD_AN_ERROR,
    message=_NONE_LISTED,
    reason=Message("A model that is told only “request failed” retries blindly, or gives up."),
    bad=described("Shows one purchase."),
    good=described(_FAILS_HELPFULLY),
)
def errors_undesigned(tool: ToolContext) -> Hits:
    if _needs_errors(tool) and tool.is_readable and not _tells_of_no_results(tool):
        yield Hit("/description", _unearned_without_failures(tool))


@rule(
    Axis.ERRORS,
    Severity.HINT,
    1.0,
    kind=Kind.UNMET,
    control=_ADD_AN_ERROR,
    message=_NONE_LISTED,
    reason=Message("In a language that the phrase rules do not read, only a schema is evidence."),
    bad=described("查询一个订单的商品、价格和配送状态。"),
    good=described(_FAILS),
)
def errors_not_evident(tool: ToolContext) -> Hits:
    if not tool.is_readable and _needs_errors(tool):
        yield Hit("/outputSchema", _unearned_without_failures(tool))


@rule(
    Axis.ERRORS,
    Severity.HINT,
    1.0,
    kind=Kind.UNMET,
    control=_ADD_AN_ERROR,
    message=_NONE_LISTED,
    reason=Message("An empty result is a success. Real failures need their own account."),
    bad=described(_EMPTY, "search_orders"),
    good=described(f"{_FAILS_HELPFULLY} {_EMPTY}", "search_orders"),
)
def failure_undescribed(tool: ToolContext) -> Hits:
    if tool.is_readable and _tells_of_no_results(tool) and _needs_errors(tool):
        yield Hit("/description", _unearned_without_failures(tool))


@rule(
    Axis.ERRORS,
    Severity.HINT,
    _CAUSE_SHARE,
    kind=Kind.UNMET,
    message=Message("Say what is wrong when a call fails: what is unknown, refused or used up."),
    reason=Message("The model can correct a call only if it knows the cause."),
    bad=described("Shows an order. Looking up old orders may fail."),
    good=described(_FAILS),
)
def cause_missing(tool: ToolContext) -> Hits:
    if _only_in_definition(tool) and _lacks_cause(tool):
        # The next step follows from the cause, so one finding stands for both.
        yield Hit("/description", 1 + _asks_for_next_step(tool) * _NEXT_STEP_SHARE / _CAUSE_SHARE)


@rule(
    Axis.ERRORS,
    Severity.HINT,
    _NEXT_STEP_SHARE,
    kind=Kind.UNMET,
    message=Message("Say what to do after an error, and whether a retry can help."),
    reason=Message("The cause alone leaves the model to guess its next move."),
    bad=toolset(definition("get_order", _FAILS, inputSchema=fields(number=TEXT))),
    good=described(_FAILS_HELPFULLY),
)
def next_step_missing(tool: ToolContext) -> Hits:
    if _only_in_definition(tool) and not _lacks_cause(tool) and _asks_for_next_step(tool):
        yield Hit("/description")
    elif _only_admits_failure(tool):
        # It earns no more than saying nothing, and this one finding stands for all that it lacks.
        yield Hit("/description", _unearned_without_failures(tool) / _NEXT_STEP_SHARE)


@rule(
    Axis.ERRORS,
    Severity.HINT,
    0.08,
    kind=Kind.UNMET,
    message=Message("Say in the description what comes back when nothing matches."),
    reason=Message("A model that takes no results for a failure retries, or invents an answer."),
    bad=described(_FAILS, "search_orders"),
    good=described(f"{_FAILS} {_EMPTY}", "search_orders"),
)
def no_results_undescribed(tool: ToolContext) -> Hits:
    # "Find" may also mean working something out, as in `find_inverse`.
    has_matches = tool.is_listing and (
        tool.verb != "find" or tool.has_limit or "query" in tool.input.keys
    )
    is_asked = has_matches and tool.is_readable and not _is_undesigned(tool)
    if is_asked and not _tells_of_no_results(tool):
        yield Hit("/description", _tells_of_failure(tool) or not has_only_general_errors(tool))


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
    1.0,
    kind=Kind.UNMET,
    control=_ADD_AN_ERROR,
    message=Message(
        "The definition tells of a failure. List it as an error too, "
        "so that a call that fails is answered with the cause and the next step."
    ),
    reason=Message("A description can warn of a failure, but only a listed error is sent with it."),
    bad=described(_FAILS_HELPFULLY),
    good=noted(errors={"order_unknown": UNKNOWN_ORDER}),
)
def error_list_missing(tool: ToolContext) -> Hits:
    if _only_in_definition(tool):
        yield Hit("/description", unearned_without_list(tool))
