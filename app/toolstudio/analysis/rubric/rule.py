"""What a rule is. Each one is a function whose decorator holds all that is said about it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, NotRequired, TypeAlias, TypedDict, TypeVar, Unpack, get_type_hints

from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.clients.client import Limit, Severity
from toolstudio.design.edits import Edit
from toolstudio.design.tool import document_pointer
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


class Kind(StrEnum):
    """What a finding says of a design, which decides how it is scored and where it is listed."""

    # Something that the design says is wrong. It takes a part of what its axis has earned.
    WRONG = "wrong"
    # Something is not designed yet. Its part of the axis is not earned.
    UNMET = "unmet"
    # The checks of its axes cannot be made, so what they would earn is withheld.
    UNASSESSED = "unassessed"
    # The rule is too often mistaken to be trusted, so it costs nothing and pages fold it away.
    GUESS = "guess"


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
    # From a tool's document. An empty edit means that this case has no mechanical fix.
    build: Callable[[JsonObject, "Finding"], Edit]
    # What to know before applying it. A fix without one is safe.
    caution: Message | None = None
    # Whether `build` is given the toolset's settings, and edits those instead of the tool.
    edits_settings: bool = False


@dataclass(frozen=True, eq=False)
class Rule:
    id: str
    # None for a client's limit, which stands beside the score.
    axis: Axis | None
    severity: Severity
    # The part of its axis that one whole hit stands for.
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
    kind: Kind = Kind.WRONG
    # Further axes on which a hit costs as much as on its own.
    other_axes: tuple[Axis, ...] = ()
    # The editor's control that mends a finding: a pointer into the tool's document, and then
    # maybe ":" and an action. `{at}` is the finding's place, and other names are its values.
    control: str = "{at}"
    # Whether it also applies to a tool that only an app may call. Invalid MCP always does.
    covers_app_tools: bool = False
    # For a rule that spans tools, the fields of a `ToolSummary` that it reads. None means any.
    # An edit that changes none of them does not run the rule again.
    reads: tuple[str, ...] | None = None

    def __reduce__(self) -> tuple[Callable[[str], "Rule"], tuple[str]]:
        """There is one of each rule, so a finding that another process sends only names its own."""
        return _registered, (self.id,)

    @cached_property
    def is_only_for_model(self) -> bool:
        return self.waivable and not self.covers_app_tools

    @cached_property
    def reads_only_the_shape(self) -> bool:
        """The type checker holds a rule to the type that it says it takes."""
        return get_type_hints(self.check).get("tool") is ToolShape

    @cached_property
    def is_unmet(self) -> bool:
        return self.kind is Kind.UNMET

    @cached_property
    def axis_positions(self) -> list[int]:
        """Where each axis that it costs points on stands among all six."""
        return [list(Axis).index(axis) for axis in (self.axis, *self.other_axes) if axis]

    def finding(self, hit: Hit) -> "Finding":
        loss = self.weight * hit.share if self.is_unmet else 1 - (1 - self.weight) ** hit.share
        return Finding(self, self.severity, hit.pointer, hit.values, loss)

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
    # The part of its axis that it would cost if it were the only finding.
    loss: float
    # The clients' limits that it breaks, the gravest first.
    breaches: Sequence[tuple[Limit, Hit]] = ()

    @property
    def limits(self) -> list[Limit]:
        return [limit for limit, _ in self.breaches]

    @property
    def clients(self) -> list[str]:
        return [limit.client for limit, _ in self.breaches] if self.breaches else []

    @property
    def control(self) -> tuple[str, str]:
        """The place in the tool's document where it is mended, and the action there, if any."""
        values = {**self.values, "at": document_pointer(self.pointer)}
        place, _, action = self.rule.control.partition(":")
        return place.format_map(values), action.format_map(values)

    def message_for(self, client: str) -> Message:
        own = (hit.values for limit, hit in self.breaches if limit.client == client)
        return self.rule.message.with_values(next(own, self.values))

    @property
    def message(self) -> Message:
        return self.rule.message.with_values(self.values) if self.values else self.rule.message


class RuleOptions(TypedDict):
    message: Message
    reason: Message
    bad: JsonObject
    good: JsonObject
    fix: NotRequired[Fix]
    waivable: NotRequired[bool]
    kind: NotRequired[Kind]
    other_axes: NotRequired[tuple[Axis, ...]]
    control: NotRequired[str]
    covers_app_tools: NotRequired[bool]
    reads: NotRequired[tuple[str, ...]]


Check = TypeVar("Check", bound=Callable[..., Iterable[Hit]])
Hits: TypeAlias = Iterable[Hit]
REGISTRY: dict[str, Rule] = {}


def _registered(name: str) -> Rule:
    return REGISTRY[name]


def rule(
    axis: Axis | None,
    severity: Severity,
    weight: float = 0.0,
    *,
    spans_tools: bool = False,
    **options: Unpack[RuleOptions],
) -> Callable[[Check], Check]:
    """Register a check under its function's name. Waivers store that name, so it never changes.

    The check takes a `ToolShape`, a `ToolContext` if it needs the description, or a
    `ToolsetContext` if it `spans_tools`. A client's rule also takes the value of its limit.
    """

    def register(check: Check) -> Check:
        name = check.__name__.replace("_", "-")
        REGISTRY[name] = Rule(name, axis, severity, weight, spans_tools, check, **options)
        return check

    return register
