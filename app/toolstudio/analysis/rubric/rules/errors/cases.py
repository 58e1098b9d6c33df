"""Axis 5: the errors that a tool's notes list."""

import re
from difflib import get_close_matches

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import (
    TEXT,
    UNKNOWN_ORDER,
    definition,
    fields,
    noted,
)
from toolstudio.analysis.rubric.opaque_ids import is_opaque
from toolstudio.analysis.rubric.rule import Axis, Hit, Hits, Kind, rule
from toolstudio.analysis.rubric.rules.errors.failures import (
    has_only_general_errors,
    has_own_error,
    unearned_without_list,
)
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.analysis.rubric.toolset_context import ToolsetContext
from toolstudio.analysis.text import phrases
from toolstudio.analysis.text.words import added_terms, language
from toolstudio.clients.client import Severity
from toolstudio.design.responses.cases import ERRORS, KINDS
from toolstudio.i18n.message import Message
from toolstudio.runtime.notes import ErrorCase, ErrorKind
from toolstudio.runtime.replies import PLACEHOLDER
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
_MOST_PLACEHOLDERS = 5
_BY_ID = fields(["order_id"], order_id=TEXT)


def _place(case: ErrorCase) -> str:
    return pointers.child(ERRORS, case.code)


def _texts(case: ErrorCase) -> dict[str, str]:
    return {"wrong": case.wrong, "right": case.right, "next": case.next_step}


def _says_something(part: str, text: str, tool: ToolShape) -> bool:
    if language(text) == "other":
        return len(text) > 4
    is_advice = part == "next" and len(text) > 8 and phrases.NEXT_STEP.search(text.lower())
    return bool(is_advice or added_terms(_SAYS_NOTHING.sub(" ", text), tool.name_terms))


def _missing_parts(tool: ToolShape) -> list[tuple[ErrorCase, str]]:
    return [
        (case, part)
        for case in tool.contract.errors.values()
        for part, text in _texts(case).items()
        if not _says_something(part, text, tool)
    ]


def _share_of_each_part(tool: ToolContext) -> float:
    return unearned_without_list(tool) / (len(_PARTS) * len(tool.contract.errors))


@rule(
    Axis.ERRORS,
    Severity.HINT,
    1.0,
    kind=Kind.UNMET,
    message=Message("The error `{code}` does not say {part}."),
    reason=Message("“Request failed” leaves the model to retry blindly, or to give up."),
    bad=noted(errors={"failed": {"wrong": "Request failed."}}),
    good=noted(errors={"order_unknown": UNKNOWN_ORDER}),
)
def error_case_incomplete(tool: ToolContext) -> Hits:
    for case, part in _missing_parts(tool):
        place, share = f"{_place(case)}/{part}", _share_of_each_part(tool)
        yield Hit(place, share, code=case.code, part=_PARTS[part])


@rule(
    Axis.ERRORS,
    Severity.HINT,
    1.0,
    kind=Kind.UNMET,
    control="{at}/wrong",
    message=Message(
        "These errors could belong to any tool. Name the argument or the thing at fault."
    ),
    reason=Message("An error helps when it tells the model which part of this call to change."),
    bad=noted(errors={"flat": {"wrong": "The bicycle has a flat tyre."}}),
    good=noted(errors={"order_unknown": UNKNOWN_ORDER}),
)
def errors_untied(tool: ToolContext) -> Hits:
    cases = list(tool.contract.errors.values())
    texts = [text for case in cases for text in _texts(case).values()]
    # The parts that are missing have findings of their own.
    written = len(texts) - len(_missing_parts(tool))
    if written and not has_own_error(tool):
        yield Hit(_place(cases[0]), written * _share_of_each_part(tool))


@rule(
    Axis.ERRORS,
    Severity.WARNING,
    0.2,
    message=Message("This error quotes `{written}`, which is no argument. Is it `{meant}`?"),
    reason=Message("The model gets the braces and the misspelt name instead of the value."),
    bad=noted(
        definition(inputSchema=_BY_ID), errors={"unknown": {"wrong": "No order {order_ld}."}}
    ),
    good=noted(
        definition(inputSchema=_BY_ID), errors={"unknown": {"wrong": "No order {order_id}."}}
    ),
)
def error_placeholder_misspelt(tool: ToolShape) -> Hits:
    """A handler may fill in values of its own, so only a near miss of an argument is a mistake."""
    for place, text in tool.notes.error_texts().items():
        arguments = [field.node.name for field in tool.input.top_fields]
        unknown = [name for name in PLACEHOLDER.findall(text) if name not in arguments]
        for written in unknown[:_MOST_PLACEHOLDERS]:
            if meant := get_close_matches(written[:64], arguments, n=1, cutoff=0.75):
                yield Hit(place, written=written, meant=meant[0])
                break


@rule(
    Axis.ERRORS,
    Severity.HINT,
    0.1,
    kind=Kind.UNMET,
    control="{at}:add-{button}",
    message=Message("Add an error of the kind “{kind}”, which this tool can meet."),
    reason=Message(
        "An id can be unknown, a restricted call refused, and an outside service down. "
        "Arguments that break the schema are answered for you."
    ),
    bad=noted(definition(inputSchema=_BY_ID), errors={"busy": UNKNOWN_ORDER | {"kind": "other"}}),
    good=noted(definition(inputSchema=_BY_ID), errors={"order_unknown": UNKNOWN_ORDER}),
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
            yield Hit(ERRORS, not has_only_general_errors(tool), kind=KINDS[kind], button=kind)


@rule(
    Axis.ERRORS,
    Severity.WARNING,
    0.5,
    message=Message("The error `{code}` is about no results, which is a success."),
    reason=Message("An error says that the call was wrong, so the model changes good arguments."),
    bad=noted(definition("search_orders"), errors={"none": {"wrong": "No results."}}),
    good=noted(definition("search_orders"), errors={"order_unknown": UNKNOWN_ORDER}),
)
def error_case_for_no_results(tool: ToolShape) -> Hits:
    for case in tool.contract.errors.values() if tool.is_listing else ():
        if _NO_RESULTS.search(case.wrong):
            yield Hit(f"{_place(case)}/wrong", code=case.code)


@rule(
    Axis.ERRORS,
    Severity.WARNING,
    0.3,
    spans_tools=True,
    reads=("name", "former_names", "next_steps"),
    message=Message("The text sends the model to `{name}`, but no tool here has that name."),
    reason=Message("A next step that cannot be taken ends in a second error."),
    bad=noted(errors={"order_unknown": UNKNOWN_ORDER | {"next": "Call search_orders."}}),
    good=noted(errors={"order_unknown": UNKNOWN_ORDER | {"next": "Call get_order again."}}),
)
def next_step_tool_missing(catalog: ToolsetContext) -> Hits:
    for index, tool in enumerate(catalog.tools):
        for pointer, name in tool.next_steps:
            if name not in catalog.known_names:
                yield Hit(pointer, tool=index, name=name)
