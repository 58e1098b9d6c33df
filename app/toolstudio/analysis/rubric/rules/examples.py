"""A tool's examples are checked against its design, on the axis of whatever they break."""

from collections.abc import Iterator

from toolstudio.analysis.rubric.example_builders import (
    FLAG,
    NUMBER,
    UNKNOWN_ORDER,
    definition,
    fields,
    listing,
    noted,
)
from toolstudio.analysis.rubric.rule import Axis, Hit, Hits, Kind, rule
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.clients.client import Severity
from toolstudio.design.responses.boundary_calls import is_refused
from toolstudio.design.responses.cases import EXAMPLES
from toolstudio.i18n.message import Message
from toolstudio.runtime.mock_responses import empty_result
from toolstudio.runtime.notes import Convention, Outcome
from toolstudio.runtime.samples import NoSample
from toolstudio.runtime.served_notes import Example
from toolstudio.runtime.served_tool import ArgumentsRefused, InvalidResult
from toolstudio.schema import pointers
from toolstudio.schema.json_values import as_object

_SAVE_A_CALL = f"{EXAMPLES}:save"
_MOST_CHECKED = 200
_TOOL = definition(inputSchema=fields(count=NUMBER), outputSchema=fields(["sum"], sum=NUMBER))
_GOOD = {"arguments": {"count": 3}, "result": {"sum": 6}}
_IN_QUOTES = {"arguments": {"count": "3"}}
_FAILING = {"outcome": "failing", "error": "order_unknown"}


def _examples(tool: ToolShape, *outcomes: Outcome) -> Iterator[tuple[str, Example]]:
    """A broken schema has its own finding, and would fail every example."""
    for example in tool.contract.examples[:_MOST_CHECKED]:
        if example.outcome in outcomes and not (tool.input.faults or tool.output.faults):
            yield pointers.child(EXAMPLES, example.name), example


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.25,
    message=Message("The example “{name}” is refused now. {problem}"),
    reason=Message(
        "Either the example is out of date, or the schema refuses a call that it needs."
    ),
    bad=noted(_TOOL, examples={"Three": _IN_QUOTES}),
    good=noted(_TOOL, examples={"Three": _GOOD}),
)
def example_refused(tool: ToolShape) -> Hits:
    for place, example in _examples(tool, Outcome.ACCEPTED, Outcome.EMPTY, Outcome.FAILING):
        try:
            tool.contract.accept(example.arguments)
        except ArgumentsRefused as refusal:
            problem = refusal.case.wrong.split("\n- ")[1].replace("`", "")
            yield Hit(f"{place}/arguments", name=example.name, problem=problem)


@rule(
    Axis.INPUT,
    Severity.WARNING,
    0.25,
    message=Message("The example “{name}” should be refused, but is accepted."),
    reason=Message("The schema lets through a call that the design says is wrong."),
    bad=noted(_TOOL, examples={"Three": _GOOD | {"outcome": "refused"}}),
    good=noted(_TOOL, examples={"In quotes": _IN_QUOTES | {"outcome": "refused"}}),
)
def example_accepted(tool: ToolShape) -> Hits:
    for place, example in _examples(tool, Outcome.REFUSED):
        if not is_refused(tool.contract, example.arguments):
            yield Hit(f"{place}/arguments", name=example.name)


@rule(
    Axis.OUTPUT,
    Severity.WARNING,
    0.3,
    message=Message("The result of the example “{name}” does not fit the schema. {problem}"),
    reason=Message("A client throws such a result away, so the mock cannot serve it."),
    bad=noted(_TOOL, examples={"Three": _GOOD | {"result": {"sum": "six"}}}),
    good=noted(_TOOL, examples={"Three": _GOOD}),
)
def example_result_invalid(tool: ToolShape) -> Hits:
    for place, example in _examples(tool, Outcome.ACCEPTED, Outcome.EMPTY):
        try:
            if example.result is not None:
                tool.contract.succeed(example.result)
        except InvalidResult as fault:
            yield Hit(
                f"{place}/result", name=example.name, problem=str(fault)[:200].replace("`", "")
            )


@rule(
    Axis.OUTPUT,
    Severity.WARNING,
    0.3,
    message=Message("The example “{name}” is empty, but the schema has no list that may be."),
    reason=Message("No results is a success, so the schema must allow it."),
    bad=noted(_TOOL, examples={"None": {"outcome": "empty"}}),
    good=noted(
        definition(outputSchema=fields(results=listing(NUMBER))),
        examples={"None": {"outcome": "empty"}},
    ),
)
def example_cannot_be_empty(tool: ToolShape) -> Hits:
    empties = [pair for pair in _examples(tool, Outcome.EMPTY) if pair[1].result is None]
    try:
        if empties:
            tool.contract.succeed(empty_result(tool.contract))
    except (InvalidResult, NoSample):
        yield Hit(f"{empties[0][0]}/outcome", name=empties[0][1].name)


@rule(
    Axis.ERRORS,
    Severity.WARNING,
    0.25,
    message=Message("The example “{name}” fails with an error that this tool does not list."),
    reason=Message("A failing example shows one of the listed errors as the model will read it."),
    bad=noted(examples={"Unknown": _FAILING}),
    good=noted(examples={"Unknown": _FAILING}, errors={"order_unknown": UNKNOWN_ORDER}),
)
def example_error_unknown(tool: ToolShape) -> Hits:
    for place, example in _examples(tool, Outcome.FAILING):
        if example.error not in tool.contract.errors:
            yield Hit(f"{place}/error", name=example.name)


@rule(
    Axis.OUTPUT,
    Severity.HINT,
    0.08,
    kind=Kind.UNMET,
    control=_SAVE_A_CALL,
    message=Message("No example shows a result. Try a call, and save it."),
    reason=Message("An example gives the typical size, the mock's answer and a contract test."),
    bad=noted(_TOOL),
    good=noted(_TOOL, examples={"Three": _GOOD}),
)
def result_example_missing(tool: ToolShape) -> Hits:
    shown = (e for e in tool.contract.examples if e.outcome is Outcome.ACCEPTED and e.result)
    if tool.has_output and not any(shown):
        yield Hit(tool.output.pointer)


@rule(
    Axis.ERRORS,
    Severity.HINT,
    0.1,
    kind=Kind.UNMET,
    control=_SAVE_A_CALL,
    message=Message("Coercion is on, but no example sends `{field}` in quotes."),
    reason=Message("Whether “3” may become 3 should be a deliberate, tested choice."),
    bad=noted(_TOOL) | {"coercion": True},
    good=noted(_TOOL, examples={"In quotes": _IN_QUOTES}) | {"coercion": True},
)
def coercion_untested(tool: ToolShape) -> Hits:
    if not tool.contract.coerces:
        return
    numbers = [field for field in tool.input.numbers if field.is_top_level]
    calls = [as_object(example.arguments) for example in tool.contract.examples]
    if numbers and not any(isinstance(c.get(f.node.name), str) for c in calls for f in numbers):
        yield Hit(numbers[0].pointer, field=numbers[0].node.name)


_PAGE = definition(outputSchema=fields(results=listing(NUMBER), total=NUMBER, has_more=FLAG))
_CUT = {"results": [1, 2], "total": 9}


@rule(
    Axis.OUTPUT,
    Severity.WARNING,
    0.2,
    message=Message("In the example “{name}”, the rows, the total and the has-more flag disagree."),
    reason=Message("The mock would teach an agent that a cut list is the whole of it."),
    bad=noted(_PAGE, examples={"Cut": {"result": _CUT | {"has_more": False}}}),
    good=noted(_PAGE, examples={"Cut": {"result": _CUT | {"has_more": True}}}),
)
def example_counts_disagree(tool: ToolShape) -> Hits:
    for place, example in _examples(tool, Outcome.ACCEPTED, Outcome.EMPTY):
        names = tool.contract.convention or Convention()
        result = as_object(example.result)
        match result.get(names.results), result.get(names.total), result.get(names.has_more):
            # The last page of many has fewer rows than the total, and no more to come.
            case list(rows), int(total), bool(has_more) if has_more != (len(rows) < total):
                if has_more or not tool.is_paged:
                    yield Hit(f"{place}/result", name=example.name)


_REHEARSED = definition(inputSchema=fields(dry_run=FLAG))


@rule(
    Axis.EFFECTS,
    Severity.HINT,
    0.05,
    kind=Kind.UNMET,
    control=_SAVE_A_CALL,
    message=Message("No example shows what a dry run answers."),
    reason=Message("Until one does, the mock answers a dry run as if the action had happened."),
    bad=noted(_REHEARSED, examples={"Real": {"arguments": {}}}),
    good=noted(_REHEARSED, examples={"Dry": {"arguments": {"dry_run": True}}}),
)
def dry_run_without_example(tool: ToolShape) -> Hits:
    calls = [as_object(example.arguments) for example in tool.contract.examples]
    if calls and "dry_run" in tool.input.keys and not any(call.get("dry_run") for call in calls):
        yield Hit(EXAMPLES)
