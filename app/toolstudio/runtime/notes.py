"""What a design says about its answers. A draft may hold anything, so these read it leniently."""

from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any

from toolstudio.schema.validation import Schema


def members(value: Any) -> Schema:
    return value if isinstance(value, dict) else {}


def _text(value: Any) -> str:
    return value.strip() if isinstance(value, str) else ""


@dataclass(frozen=True)
class Convention:
    """The name of each field that all of a toolset's answers share, and two sentences."""

    results: str = "results"
    total: str = "total"
    has_more: str = "has_more"
    guidance: str = "guidance"
    source: str = "source"
    as_of: str = "as_of"
    error: str = "error"
    reason: str = "reason"
    what_to_do: str = "what_to_do"
    retryable: str = "retryable"
    when_empty: str = "The arguments were valid, and nothing matched. Say so; invent nothing."
    when_cut: str = "Only {shown} of {total} are shown. Say so, or narrow the request."

    @classmethod
    def of(cls, toolset: dict[str, Any]) -> "Convention | None":
        if not isinstance(stored := toolset.get("responses"), dict):
            return None
        given = {field.name: _text(stored.get(field.name)) for field in fields(cls)}
        return cls(**{role: text for role, text in given.items() if text})


class ErrorKind(StrEnum):
    BAD_ARGUMENT = "bad_argument"
    NOT_FOUND = "not_found"
    NOT_PERMITTED = "not_permitted"
    UPSTREAM = "upstream"
    OTHER = "other"


@dataclass(frozen=True)
class ErrorCase:
    code: str
    wrong: str
    right: str = ""
    next_step: str = ""
    # Whether the very same call may work later. None if that is not known.
    retryable: bool | None = None
    kind: ErrorKind = ErrorKind.OTHER


class Outcome(StrEnum):
    ACCEPTED = "accepted"
    REFUSED = "refused"
    EMPTY = "empty"
    FAILING = "failing"


@dataclass(frozen=True)
class Example:
    name: str
    arguments: Any
    outcome: Outcome
    # Without one, sample data stands in.
    result: Any
    # For a failing example, the code of its error.
    error: str


def error_cases(notes: Schema) -> dict[str, ErrorCase]:
    stored = {code: members(case) for code, case in members(notes.get("errors")).items()}
    return {
        code: ErrorCase(
            code,
            wrong=_text(case.get("wrong")),
            right=_text(case.get("right")),
            next_step=_text(case.get("next")),
            retryable=case.get("retryable") is True,
            kind=next((kind for kind in ErrorKind if kind == case.get("kind")), ErrorKind.OTHER),
        )
        for code, case in stored.items()
    }


def examples(notes: Schema) -> list[Example]:
    stored = {name: members(each) for name, each in members(notes.get("examples")).items()}
    return [
        Example(
            name,
            arguments=each.get("arguments", {}),
            outcome=next((o for o in Outcome if o == each.get("outcome")), Outcome.ACCEPTED),
            result=each.get("result"),
            error=_text(each.get("error")),
        )
        for name, each in stored.items()
    ]


def result_schema(definition: Any, notes: Schema) -> tuple[Schema | None, bool]:
    """The schema of a result, and whether results are sent as text only.

    A client demands structured data of a tool that lists an output schema. So a tool that answers
    in text keeps its schema in its notes.
    """
    if isinstance(listed := members(definition).get("outputSchema"), dict):
        return listed, False
    kept = notes.get("textSchema")
    return (kept if isinstance(kept, dict) else None), True
