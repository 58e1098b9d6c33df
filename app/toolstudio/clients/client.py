from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from toolstudio.i18n.message import Message


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    HINT = "hint"

    @property
    def rank(self) -> int:
        return ("error", "warning", "hint").index(self)


SEVERITY_LABELS = {
    Severity.ERROR: Message("error"),
    Severity.WARNING: Message("warning"),
    Severity.HINT: Message("hint"),
}


@dataclass(frozen=True)
class Limit:
    client: str
    severity: Severity
    # A name, or `owner/repository#number` for a report on GitHub.
    source: str
    # When the report was filed, or the documentation read. Empty if unknown.
    date: str
    value: Any = None

    @property
    def url(self) -> str | None:
        repository, _, number = self.source.partition("#")
        return f"https://github.com/{repository}/issues/{number}" if number else None


@dataclass(frozen=True)
class Dialect:
    # For a strict mode, the client whose limits say what it takes.
    client: str = ""
    takes_root_unions: bool = False
    # Matches what a `pattern` may not use.
    refused_in_patterns: str = ""
    # For a strict mode, the keywords that it takes beside the structural ones.
    keywords: frozenset[str] | None = None
    formats: tuple[str, ...] = ()
    requires_all: bool = False
    takes_recursion: bool = True
    # How many strict tools, optional fields and union-typed fields one request may have.
    most: tuple[int, int, int] | None = None
