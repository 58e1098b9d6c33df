"""Edits of a tool's error cases and examples, each of which is kept under its own name."""

from collections.abc import Iterable

from toolstudio.design.edits import Edit, Put
from toolstudio.design.naming import unused_name
from toolstudio.design.notes import ToolNotes
from toolstudio.design.tool import Tool
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.mock_responses import mock_response
from toolstudio.runtime.notes import ErrorKind, Outcome
from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json, JsonObject, as_object, compact, same

ERRORS, EXAMPLES = ToolNotes.errors.pointer, ToolNotes.examples.pointer
KINDS = {
    ErrorKind.BAD_ARGUMENT: Message("Bad argument"),
    ErrorKind.NOT_FOUND: Message("Not found"),
    ErrorKind.NOT_PERMITTED: Message("Not permitted"),
    ErrorKind.UPSTREAM: Message("Upstream failure"),
    ErrorKind.OTHER: Message("Other"),
}
OUTCOMES = {
    Outcome.ACCEPTED: Message("Accepted"),
    Outcome.REFUSED: Message("Refused"),
    Outcome.EMPTY: Message("Empty"),
    Outcome.FAILING: Message("Failing"),
}


def _add_named(document: JsonObject, holder: str, named: Iterable[tuple[str, Json]]) -> Edit:
    current = pointers.find(document, holder)
    edit: Edit = [] if isinstance(current, dict) else [Put(holder, {}, current)]
    taken = set(as_object(current))
    for wish, value in named:
        taken.add(name := unused_name(wish, taken))
        edit.append(Put(pointers.child(holder, name), value))
    return edit


def add_error(document: JsonObject, kind: ErrorKind) -> Edit:
    case = {"kind": kind.value, "retryable": kind is ErrorKind.UPSTREAM}
    return _add_named(
        document, ERRORS, [("failed" if kind is ErrorKind.OTHER else kind.value, case)]
    )


def add_named_error(tool: Tool, code: str, case: JsonObject) -> Edit:
    return _add_named(tool.document, ERRORS, [(code, case)])


def example(arguments: Json, outcome: Outcome, result: Json = None, error: str = "") -> JsonObject:
    stored = {"arguments": arguments, "outcome": outcome.value}
    if outcome is Outcome.FAILING:
        return stored | {"error": error}
    return (
        stored if result is None or outcome is not Outcome.ACCEPTED else stored | {"result": result}
    )


def add_examples(document: JsonObject, named: Iterable[tuple[str, JsonObject]]) -> Edit:
    """But for those whose arguments an example has already."""
    known = [compact(each.arguments) for each in Tool.from_document(document).notes.examples]
    fresh = {compact(stored["arguments"]): (name, stored) for name, stored in named}
    return _add_named(document, EXAMPLES, (fresh[key] for key in fresh if key not in known))


def add_tried_call(
    document: JsonObject,
    tool: Contract,
    name: str,
    arguments: Json,
    outcome: Outcome | None = None,
    error: str = "",
) -> Edit:
    """Without an outcome, the try is saved as it turns out."""
    answer = mock_response(tool, arguments)
    for twin in (each for each in tool.examples if same(each.arguments, arguments)):
        raise BadInput(Message("The example “{name}” has these arguments.", name=twin.name))
    error = error or (answer.example.error if answer.example else "")
    stored = example(arguments, outcome or answer.outcome, answer.result, error)
    return _add_named(document, EXAMPLES, [(name, stored)])


def is_case(pointer: str) -> bool:
    return pointers.parent(pointer) in (ERRORS, EXAMPLES)
