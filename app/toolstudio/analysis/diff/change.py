from dataclasses import dataclass
from enum import StrEnum

from toolstudio.i18n.message import Message


class Impact(StrEnum):
    BREAKING = "breaking"
    POSSIBLY_BREAKING = "possibly breaking"
    # It changes what a model will pick or send, but every call that worked still works.
    ROUTING = "routing"
    HARMLESS = "harmless"

    @property
    def breaks(self) -> bool:
        return self in (Impact.BREAKING, Impact.POSSIBLY_BREAKING)

    def is_at_least(self, other: "Impact") -> bool:
        return list(Impact).index(self) <= list(Impact).index(other)


IMPACT_LABELS = {
    Impact.BREAKING: Message("breaking"),
    Impact.POSSIBLY_BREAKING: Message("possibly breaking"),
    Impact.ROUTING: Message("routing"),
    Impact.HARMLESS: Message("harmless"),
}


@dataclass(frozen=True)
class Change:
    kind: str
    impact: Impact
    # Points into the new definition, or into the old one if the thing was removed.
    pointer: str
    message: Message
    # The old and the new text, when prose changed.
    prose: tuple[str, str] | None = None
    # None if the change is to the toolset's settings rather than to a tool.
    tool: str | None = None
    tool_id: str | None = None
    # Whether frameworks that derive a definition from a function make this change unasked.
    is_framework_habit: bool = False


def any_breaks(changes: list[Change]) -> bool:
    return any(change.impact.breaks for change in changes)
