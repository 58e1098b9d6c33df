"""Axis 5: the errors that a tool's notes list."""

import re

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import TEXT, definition, fields, noted
from toolstudio.analysis.rubric.rule import Axis, Hit, Hits, rule
from toolstudio.analysis.rubric.summary import ToolsetContext, is_opaque
from toolstudio.analysis.text import phrases
from toolstudio.analysis.text.words import added_terms, language
from toolstudio.clients.client import Severity
from toolstudio.design.responses.cases import ERRORS, KINDS
from toolstudio.i18n.message import Message
from toolstudio.runtime.notes import ErrorCase, ErrorKind
from toolstudio.schema import pointers

_SAYS_NOTHING = re.compile(
    r"(?i)\b(?:requests?|calls?|fail\w*|errors?|occur\w*|something|went|wrong|unknown error"
    r"|internal|server|bad|invalid|data|valid|correct|\d{3})\b|요청|실패|오류|에러|발생|문제|데이터|올바른"
)
_NO_RESULTS = re.compile(
    r"(?i)^\W*(?:there (?:are|were) )?(?:no (?:results?|matches|data)|nothing (?:was found|matche))"
    r"|(?:검색|조회)? ?(?:결과|데이터)가? 없"
)
_PARTS = {
    "wrong": Message("what was wrong"),
    "right": Message("what is right"),
    "next": Message("the next step"),
}
UNKNOWN = {
    "kind": "not_found",
    "wrong": "No order has the number {order_id}.",
    "right": "Order numbers look like A-1042.",
    "next": "Ask the customer to check it.",
}
_BY_ID = fields(["order_id"], order_id=TEXT)


def _place(case: ErrorCase) -> str:
    return pointers.child(ERRORS, case.code)


def _has_substance(text: str, tool: ToolContext) -> bool:
    if language(text) == "other":
        return len(text) > 4
    return len(added_terms(_SAYS_NOTHING.sub(" ", text), tool.name_terms)) >= 1


@rule(
    Axis.ERRORS,
    Severity.HINT,
    0.97,
    message=Message("The error `{code}` does not say {part}."),
    reason=Message("“Request failed” leaves the model to retry blindly, or to give up."),
    bad=noted(errors={"failed": {"wrong": "Request failed."}}),
    good=noted(errors={"order_unknown": UNKNOWN}),
)
def error_case_incomplete(tool: ToolContext) -> Hits:
    cases = tool.contract.errors.values()
    for case in cases:
        texts = {"wrong": case.wrong, "right": case.right, "next": case.next_step}
        for key, text in texts.items():
            is_advice = key == "next" and phrases.NEXT_STEP.occurs_in(text) and len(text) > 8
            if not (is_advice or _has_substance(text, tool)):
                share = 1 / (len(texts) * len(cases))
                yield Hit(f"{_place(case)}/{key}", share, code=case.code, part=_PARTS[key])


@rule(
    Axis.ERRORS,
    Severity.HINT,
    0.12,
    message=Message("No error is of the kind “{kind}”, which this tool can meet."),
    reason=Message(
        "An id can be unknown, a restricted call refused, and an outside service down. "
        "Arguments that break the schema are answered for you."
    ),
    bad=noted(definition(inputSchema=_BY_ID), errors={"busy": UNKNOWN | {"kind": "other"}}),
    good=noted(definition(inputSchema=_BY_ID), errors={"order_unknown": UNKNOWN}),
)
def error_kind_uncovered(tool: ToolContext) -> Hits:
    covered = {case.kind for case in tool.contract.errors.values()}
    possible = {
        ErrorKind.NOT_FOUND: covered and any(map(is_opaque, tool.input.fields)),
        ErrorKind.NOT_PERMITTED: covered and tool.contract.is_restricted,
        ErrorKind.UPSTREAM: covered and tool.hints.get("openWorldHint") is True,
    }
    for kind, can_happen in possible.items():
        if can_happen and kind not in covered:
            yield Hit(ERRORS, kind=KINDS[kind])


@rule(
    Axis.ERRORS,
    Severity.WARNING,
    0.5,
    message=Message("The error `{code}` is about no results, which is a success."),
    reason=Message("An error says that the call was wrong, so the model changes good arguments."),
    bad=noted(definition("search_orders"), errors={"none": {"wrong": "No results."}}),
    good=noted(definition("search_orders"), errors={"order_unknown": UNKNOWN}),
)
def error_case_for_no_results(tool: ToolContext) -> Hits:
    for case in tool.contract.errors.values() if tool.is_listing else ():
        if _NO_RESULTS.search(case.wrong):
            yield Hit(f"{_place(case)}/wrong", code=case.code)


@rule(
    Axis.ERRORS,
    Severity.WARNING,
    0.3,
    spans_tools=True,
    message=Message("The text sends the model to `{name}`, but no tool here has that name."),
    reason=Message("A next step that cannot be taken ends in a second error."),
    bad=noted(errors={"order_unknown": UNKNOWN | {"next": "Call search_orders."}}),
    good=noted(errors={"order_unknown": UNKNOWN | {"next": "Call get_order again."}}),
)
def next_step_tool_missing(catalog: ToolsetContext) -> Hits:
    for index, tool in enumerate(catalog.tools):
        for pointer, name in tool.next_steps:
            if name not in catalog.names:
                yield Hit(pointer, tool=index, name=name)
