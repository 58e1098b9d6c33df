"""Puts findings in order for the score panel, and beside the fields that they are about."""

from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import Literal

from app.rubric.report import Verdict
from app.rubric.rule import Finding, Severity
from app.spec import pointers
from app.web.views.controls import dom_id

_TABS = {
    "name": "define",
    "title": "define",
    "description": "define",
    "inputSchema": "input",
    "outputSchema": "output",
    "annotations": "effects",
}
# The control that mends a finding which points at a whole field.
_KEYWORD_TO_MEND = {
    "example-missing": "examples",
    "choices-only-in-prose": "enum",
    "limit-without-maximum": "maximum",
    "output-list-unbounded": "maxItems",
    "query-may-be-blank": "minLength",
    "path-unrestricted": "pattern",
    "unknown-fields-accepted": "additionalProperties",
}


def tab_of(pointer: str) -> str:
    return _TABS.get(next(iter(pointers.keys(pointer)), ""), "json")


def place(pointer: str) -> str:
    """The tab and the anchor that lead to a place in a definition."""
    return f"{tab_of(pointer)}#{dom_id('/definition' + pointer)}"


def place_of(finding: Finding) -> str:
    keyword = _KEYWORD_TO_MEND.get(finding.rule.id) or finding.values.get("bound")
    return place(f"{finding.pointer}/{keyword}" if keyword else finding.pointer)


@dataclass(frozen=True)
class Group:
    """One rule's findings in one tool."""

    verdicts: list[Verdict]

    @property
    def cost(self) -> float:
        return sum(verdict.cost for verdict in self.verdicts)


def grouped(verdicts: Iterable[Verdict]) -> list[Group]:
    by_rule = defaultdict(list)
    for verdict in verdicts:
        if not verdict.waiver:
            by_rule[verdict.finding.rule.id].append(verdict)
    groups = map(Group, by_rule.values())
    return sorted(groups, key=lambda g: (g.verdicts[0].finding.severity != Severity.ERROR, -g.cost))


def nearest(pointer: str, slots: Container[str]) -> str:
    """The innermost place around `pointer` that the form shows, if any."""
    while pointer and pointer not in slots:
        pointer = pointers.parent(pointer)
    return pointer


def by_slot(verdicts: Iterable[Verdict], slots: Container[str]) -> dict[str, list[Finding]]:
    placed = defaultdict(list)
    for verdict in verdicts:
        if not verdict.waiver:
            placed[nearest(f"/definition{verdict.finding.pointer}", slots)].append(verdict.finding)
    return placed


@dataclass(frozen=True)
class Cell:
    """Whether one client loads one tool."""

    state: Severity | Literal["loads"]
    findings: list[Finding]

    @property
    def rank(self) -> int:
        return self.state.rank if isinstance(self.state, Severity) else len(Severity)


def cell(findings: Iterable[Finding], client: str) -> Cell:
    severities, breaking = [], []
    for finding in findings:
        own = [limit.severity for limit in finding.limits if limit.client == client]
        # What is not valid MCP loads nowhere.
        if own or not finding.rule.waivable:
            severities += own or [finding.severity]
            breaking.append(finding)
    return Cell(min(severities, key=lambda s: s.rank) if severities else "loads", breaking)
