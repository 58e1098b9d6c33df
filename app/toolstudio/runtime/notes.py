"""What a design says about its answers: their shared shape, their errors and their outcomes."""

from dataclasses import dataclass, fields
from enum import StrEnum

from toolstudio.schema.json_values import Json, as_text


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
    def read(cls, stored: Json) -> "Convention | None":
        if not isinstance(stored, dict):
            return None
        given = {field.name: as_text(stored.get(field.name)).strip() for field in fields(cls)}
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
