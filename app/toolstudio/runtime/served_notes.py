"""Reads the notes that say how a tool answers: its errors, examples, callers and binding."""

from dataclasses import dataclass

from toolstudio.runtime.binding import Binding
from toolstudio.runtime.notes import ErrorCase, ErrorKind, Outcome
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_object, unquoted
from toolstudio.schema.model import JsonModel, Member, as_stripped, one_of


class DesignedCase(JsonModel):
    """An error as a tool's notes store it."""

    wrong = Member("wrong", as_stripped)
    right = Member("right", as_stripped)
    next_step = Member("next", as_stripped)
    retryable = Member("retryable", lambda value: value is True)
    kind = Member("kind", one_of(ErrorKind, ErrorKind.OTHER))

    def with_code(self, code: str) -> ErrorCase:
        return ErrorCase(code, self.wrong, self.right, self.next_step, self.retryable, self.kind)


@dataclass(frozen=True)
class Example(JsonModel):
    name: str = ""

    arguments = Member[Json]("arguments", lambda value: {} if value is ABSENT else value)
    outcome = Member("outcome", one_of(Outcome, Outcome.ACCEPTED))
    # Without a result, sample data stands in.
    result = Member[Json]("result", lambda value: None if value is ABSENT else value)
    # For a failing example, the code of its error.
    error = Member("error", as_stripped)


def _read_errors(stored: Json) -> dict[str, ErrorCase]:
    cases = as_object(stored).items()
    return {code: DesignedCase(as_object(case)).with_code(code) for code, case in cases}


def _read_examples(stored: Json) -> list[Example]:
    return [Example(as_object(example), name) for name, example in as_object(stored).items()]


def _read_callers(stored: Json) -> str:
    # A list of names, written by hand, must not leave the tool open to everyone.
    return unquoted(stored) if stored and stored is not ABSENT else ""


class ServedNotes(JsonModel):
    """The part of a tool's notes that a server needs to answer calls."""

    POINTER = "/notes"

    # A client demands structured data from a tool that lists an output schema. So a tool that
    # answers in text keeps its schema here.
    text_schema = Member("textSchema", lambda value: value if isinstance(value, dict) else None)
    errors = Member("errors", _read_errors)
    examples = Member("examples", _read_examples)
    # Who may call the tool, in words. Empty means anyone.
    callers = Member("callers", _read_callers)
    # The JSON of a `Binding`, if that names an HTTP operation. Otherwise it is empty.
    binding = Member[JsonObject](
        "binding", lambda value: value if isinstance(value, dict) and Binding(value).is_http else {}
    )


def result_schema(definition: Json, notes: ServedNotes) -> tuple[JsonObject | None, bool]:
    """Returns the schema of a result, and whether results are sent as text only."""
    if isinstance(listed := as_object(definition).get("outputSchema"), dict):
        return listed, False
    return notes.text_schema, True
