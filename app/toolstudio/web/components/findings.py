"""Puts findings in order for the score panel, and beside the fields that they are about."""

from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass

from toolstudio.analysis.rubric.report import ScoredFinding
from toolstudio.analysis.rubric.rule import Finding, Kind
from toolstudio.clients.client import Severity
from toolstudio.design import app_edits
from toolstudio.design.primitives import PRIMITIVES
from toolstudio.design.settings import ToolsetSettings
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.web import urls
from toolstudio.web.components.controls import dom_id

_TABS: dict[str, urls.EditorTab] = {
    **dict.fromkeys(("name", "title", "description"), "define"),
    "inputSchema": "input",
    **dict.fromkeys(("outputSchema", "textSchema", "questions"), "output"),
    "errors": "errors",
    **dict.fromkeys(("annotations", "effect", "guards", "callers", "justifications"), "effects"),
    "examples": "try",
    "binding": "api",
}
# The page of each of the toolset's settings. Those that are not listed are on the general one.
_SETTINGS_TOPICS = {
    "responses": "responses",
    "listing": "listing",
    "budget": "budget",
    **dict.fromkeys(PRIMITIVES, "resources"),
}


def tab_of(pointer: str) -> urls.EditorTab:
    """The editor tab that shows the value at `pointer` in a tool's document."""
    if pointer in app_edits.POINTERS:
        return "define"
    return _TABS.get("".join(pointers.keys(pointer)[1:2]), "json")


def settings_url(toolset_id: str, pointer: str) -> str:
    """Returns the page that shows the value at `pointer` in the toolset's settings."""
    if not pointer:
        return urls.toolset(toolset_id)
    if pointers.is_within(pointer, ToolsetSettings.prompts.pointer):
        return urls.prompts(toolset_id)
    if pointers.is_within(pointer, ToolsetSettings.profiles.pointer):
        return urls.profiles(toolset_id)
    topic = _SETTINGS_TOPICS.get(pointers.keys(pointer)[0], "settings")
    return urls.settings(toolset_id, topic, anchor=dom_id(pointer))


def finding_url(
    toolset_id: str, tool_id: str | None, finding: Finding, cause: str | None = None
) -> str:
    """The control that fixes a finding. Without a tool, the finding is on the whole toolset.

    With the key of its cause, the editor offers to step through the other tools that have it.
    """
    if tool_id is None:
        return settings_url(toolset_id, finding.pointer)
    pointer, action = finding.control
    anchor = f"{dom_id(pointer)}:{action}" if action else dom_id(pointer)
    return urls.editor(toolset_id, tool_id, tab_of(pointer), anchor=anchor, cause=cause)


def format_cost(points: float) -> str:
    """A small cost gets a second decimal, so that it never reads as zero."""
    return f"{points:.1f}" if points >= 0.095 else f"{max(points, 0.01):.2f}"


@dataclass(frozen=True)
class FindingGroup:
    """One rule's findings in one tool."""

    scored_findings: list[ScoredFinding]

    @property
    def cost(self) -> float:
        return sum(scored.cost for scored in self.scored_findings)


def guesses(scored_findings: Iterable[ScoredFinding]) -> list[ScoredFinding]:
    """Returns the findings that the panel folds away."""
    return [each for each in scored_findings if not (each.waiver or _is_in_plain_view(each))]


def _is_in_plain_view(scored: ScoredFinding) -> bool:
    """A toolset that has raised the severity of a guess wants to see it."""
    finding = scored.finding
    is_a_guess = finding.rule.kind is Kind.GUESS and finding.severity is Severity.HINT
    return not (scored.waiver or is_a_guess)


def sections(scored_findings: Iterable[ScoredFinding]) -> list[tuple[Message, list[FindingGroup]]]:
    """Groups the findings by rule, under the heading of their kind. Errors come first."""
    by_rule = defaultdict(list)
    for scored in scored_findings:
        if _is_in_plain_view(scored):
            by_rule[scored.finding.rule].append(scored)
    groups = sorted(
        map(FindingGroup, by_rule.values()),
        key=lambda g: (g.scored_findings[0].finding.severity != Severity.ERROR, -g.cost),
    )
    wrong, undesigned, limits = [], [], []
    for group in groups:
        rule = group.scored_findings[0].finding.rule
        if rule.axis is None:
            limits.append(group)
        elif rule.kind in (Kind.WRONG, Kind.GUESS):
            wrong.append(group)
        else:
            undesigned.append(group)
    headed = [
        (Message("Wrong"), wrong),
        (Message("Will it load?"), limits),
        (Message("Not designed yet"), undesigned),
    ]
    return [(heading, groups) for heading, groups in headed if groups]


def nearest(pointer: str, slots: Container[str]) -> str:
    """The innermost place around `pointer` that the form shows, if any."""
    while pointer and pointer not in slots:
        pointer = pointers.parent(pointer)
    return pointer


def by_slot(
    scored_findings: Iterable[ScoredFinding], slots: Container[str]
) -> dict[str, list[Finding]]:
    placed = defaultdict(list)
    for scored in scored_findings:
        if _is_in_plain_view(scored):
            placed[nearest(scored.finding.control[0], slots)].append(scored.finding)
    return placed
