"""What the studio records about a client or a vendor's API."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from math import inf
from typing import Any, NamedTuple

from toolstudio.i18n.message import Message


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    HINT = "hint"

    @property
    def rank(self) -> int:
        return ("error", "warning", "hint").index(self)


ERROR, WARNING, HINT = Severity.ERROR, Severity.WARNING, Severity.HINT
SEVERITY_LABELS = {
    Severity.ERROR: Message("error"),
    Severity.WARNING: Message("warning"),
    Severity.HINT: Message("hint"),
}


@dataclass(frozen=True)
class Limit:
    """Something that a client refuses. None of these was tested against a vendor.

    An error is a documented limit, or one that an API's own error message states. A warning is a
    public report that is likely to hold still. A hint is one that may have been lifted since, or
    that holds only for some of the ways to reach the client.
    """

    # The id of the rule that checks it. That rule says what `value` means.
    rule: str
    severity: Severity
    # A name, or `owner/repository#number` for a report on GitHub.
    source: str
    # When the report was filed, or the documentation read. Empty if unknown.
    date: str
    value: Any = None
    # Filled in by `registry.limits_for`.
    client: str = ""

    @property
    def url(self) -> str | None:
        repository, _, number = self.source.partition("#")
        return f"https://github.com/{repository}/issues/{number}" if number else None


@dataclass(frozen=True)
class Dialect:
    """The part of JSON Schema that an API takes."""

    # For a strict mode, the client whose limits say what it takes.
    client: str = ""
    takes_root_unions: bool = False
    # Other keywords that it refuses at the top of a schema.
    refused_at_root: tuple[str, ...] = ()
    needs_items: bool = False
    largest_integer: float = inf
    # Matches what a `pattern` may not use.
    refused_in_patterns: str = ""
    # For a strict mode, the keywords that it takes beside the structural ones.
    keywords: frozenset[str] | None = None
    formats: tuple[str, ...] = ()
    requires_all: bool = False
    takes_recursion: bool = True
    # How many strict tools, optional fields and union-typed fields one request may have.
    most: tuple[int, int, int] | None = None


@dataclass(frozen=True)
class Client:
    id: str
    label: str
    limits: tuple[Limit, ...]
    # A strict mode has its API's limits as well as its own.
    extends: "Client | None" = None
    # Gives the client's own way to add a server, from the server's name and how to reach it.
    setup: Callable[[str, "Launch"], "ClientSetup"] | None = None

    def limit(self, rule: str) -> Any:
        """Returns the value of the client's own limit, for exports that fit a design to it."""
        return self.values(rule)[0]

    def values(self, rule: str) -> list[Any]:
        """Returns the value of each of its own limits for a rule, which several sources may set."""
        return [limit.value for limit in self.limits if limit.rule == rule]


class Remote(NamedTuple):
    url: str
    headers: dict[str, str]


class Local(NamedTuple):
    """A server that the client starts. The names are those of the clients' files."""

    command: str
    args: list[str]


Launch = Remote | Local


class ClientSetup(NamedTuple):
    # The file that the text goes in. Empty for a command.
    file: str
    text: str


class ResultDisplay(NamedTuple):
    """What a client shows the model of a result with both text and structured content."""

    client: str
    shows: Message
    copies: int


def header_options(headers: dict[str, str]) -> str:
    return " ".join(f'--header "{name}: {value}"' for name, value in headers.items())


# Several APIs take the same names and formats.
PLAIN_NAME = "[A-Za-z0-9_-]+"
NOT_IN_PLAIN_NAME = "[^A-Za-z0-9_-]"
STRICT_FORMATS = (
    *("date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"),
)
UNICODE_CLASS = r"\\[pP]\{\w*\}?"
CONTAINS = ("contains", "minContains", "maxContains")
NUMBER_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
