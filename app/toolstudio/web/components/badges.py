"""The badges and marks that pages show for outcomes, impacts, severities and prompts."""

from typing import Literal, NamedTuple

from toolstudio.analysis.diff.change import IMPACT_LABELS, Impact
from toolstudio.analysis.selection.wording_check import VERDICTS, RoutedPrompt
from toolstudio.clients.client import SEVERITY_LABELS, Severity
from toolstudio.design.responses.cases import OUTCOMES
from toolstudio.i18n.message import Message
from toolstudio.runtime.notes import Outcome

# The CSS classes that colour a badge.
Tone = Literal["good", "notable", "fair", "poor", ""]


class Badge(NamedTuple):
    label: Message
    tone: Tone = ""
    symbol: str = ""


_OUTCOME_TONES: dict[str, Tone] = {
    "accepted": "good",
    "empty": "notable",
    "refused": "poor",
    "failing": "fair",
}
_IMPACT_TONES: dict[str, Tone] = {
    "breaking": "poor",
    "possibly breaking": "fair",
    "routing": "notable",
    "harmless": "good",
}
_SEVERITY_SYMBOLS = {"error": "✕", "warning": "▲", "hint": "○"}
# A mark means the same beside a rule's finding as beside a client's limit.
SEVERITY_MEANINGS = {
    Severity.ERROR: Message("certainly broken"),
    Severity.WARNING: Message("likely to cause trouble"),
    Severity.HINT: Message("worth a look"),
}


def outcome_badge(outcome: Outcome) -> Badge:
    return Badge(OUTCOMES[outcome], _OUTCOME_TONES[outcome])


def impact_badge(impact: Impact) -> Badge:
    return Badge(IMPACT_LABELS[impact], _IMPACT_TONES[impact])


def status_badge(state: Severity | Literal["loads"]) -> Badge:
    if state == "loads":
        return Badge(Message("loads"), symbol="✓")
    return Badge(SEVERITY_LABELS[state], symbol=_SEVERITY_SYMBOLS[state])


def prompt_badge(routed: RoutedPrompt) -> Badge:
    """Says whether the wording check sends a prompt to the tool that it expects."""
    verdict = routed.ranking.verdict
    if routed.prompt.is_unassigned:
        return Badge(Message("not counted"))
    if routed.is_foreign:
        return Badge(Message("other language"))
    if routed.is_right:
        return Badge(VERDICTS[verdict], "good", "✓")
    label = Message("another tool") if routed.is_wrong and verdict == "clear" else VERDICTS[verdict]
    return Badge(label, "fair" if verdict == "close" else "poor", "✕")


def change_badge(is_won: bool) -> Badge:
    """For a prompt whose result differs between two revisions or two runs."""
    return Badge(Message("Won"), "good") if is_won else Badge(Message("Lost"), "poor")
