"""What a rule is. Each one is a function whose decorator holds all that is said about it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import log
from typing import Any, TypeAlias, TypedDict, TypeVar, Unpack

from toolstudio.clients.client import Limit, Severity
from toolstudio.design.edits import Edit
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import JsonObject


class Axis(StrEnum):
    COUNT = "count"
    DESCRIPTION = "description"
    INPUT = "input"
    OUTPUT = "output"
    ERRORS = "errors"
    EFFECTS = "effects"


AXIS_LABELS = {
    Axis.COUNT: Message("Count"),
    Axis.DESCRIPTION: Message("Description"),
    Axis.INPUT: Message("Input"),
    Axis.OUTPUT: Message("Output"),
    Axis.ERRORS: Message("Errors"),
    Axis.EFFECTS: Message("Side effects"),
}


@dataclass(init=False, slots=True)
class Hit:
    """A place where a rule applies. `share` scales its weight, and `values` fill its message."""

    pointer: str
    share: float
    # A rule that spans tools says which one, by position. None is the toolset itself.
    tool: int | None
    values: dict[str, Any]

    def __init__(
        self, pointer: str, share: float = 1.0, tool: int | None = None, **values: Any
    ) -> None:
        self.pointer, self.share, self.tool, self.values = pointer, share, tool, values


@dataclass(frozen=True)
class Fix:
    label: Message
    # From a tool's document. An empty edit means that this case has no mechanical mend.
    build: Callable[[JsonObject, "Finding"], Edit]
    # What to know before applying it. A fix without one is safe.
    caution: Message | None = None


@dataclass(frozen=True, eq=False)
class Rule:
    id: str
    # None for a client's limit, which stands beside the score.
    axis: Axis | None
    severity: Severity
    # The part of its axis that one whole hit takes away.
    weight: float
    spans_tools: bool
    check: Callable[..., Iterable[Hit]]
    message: Message
    reason: Message
    # Design files on which the rule must and must not fire.
    bad: JsonObject
    good: JsonObject
    fix: Fix | None = None
    waivable: bool = True

    def finding(self, hit: Hit) -> "Finding":
        penalty = -log(1 - self.weight) * hit.share
        return Finding(self, self.severity, hit.pointer, hit.values, penalty)

    def client_finding(self, breaches: Sequence[tuple[Limit, Hit]]) -> "Finding":
        """One finding for a place, however many clients it breaks, worded for the gravest."""
        limit, hit = breaches[0]
        return Finding(self, limit.severity, hit.pointer, hit.values, 0.0, breaches)


@dataclass(slots=True)
class Finding:
    rule: Rule
    severity: Severity
    pointer: str
    values: Mapping[str, Any]
    # Penalties add up, and an axis keeps `exp(-sum)` of its points.
    penalty: float
    # The clients' limits that it breaks, the gravest first.
    breaches: Sequence[tuple[Limit, Hit]] = ()

    @property
    def limits(self) -> list[Limit]:
        return [limit for limit, _ in self.breaches]

    def message_for(self, client: str) -> Message:
        own = (hit.values for limit, hit in self.breaches if limit.client == client)
        return self.rule.message.with_values(next(own, self.values))

    @property
    def message(self) -> Message:
        return self.rule.message.with_values(self.values)


class Documentation(TypedDict):
    message: Message
    reason: Message
    bad: JsonObject
    good: JsonObject


Check = TypeVar("Check", bound=Callable[..., Iterable[Hit]])
Hits: TypeAlias = Iterable[Hit]
REGISTRY: dict[str, Rule] = {}


def rule(
    axis: Axis | None,
    severity: Severity,
    weight: float = 0.0,
    *,
    spans_tools: bool = False,
    fix: Fix | None = None,
    waivable: bool = True,
    **documentation: Unpack[Documentation],
) -> Callable[[Check], Check]:
    """Register a check under its function's name. Waivers store that name, so it never changes.

    The check takes a `Subject`, or a `Catalog` if it `spans_tools`. A client's rule also takes
    the value of the limit to hold it to.
    """

    def register(check: Check) -> Check:
        name = check.__name__.replace("_", "-")
        REGISTRY[name] = Rule(
            name,
            axis,
            severity,
            weight,
            spans_tools,
            check,
            **documentation,
            fix=fix,
            waivable=waivable,
        )
        return check

    return register
