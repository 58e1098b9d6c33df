"""Groups a toolset's findings by their cause, so that each can be mended once."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

from toolstudio.analysis.rubric.report import Report
from toolstudio.analysis.rubric.rule import Finding, Kind, Rule
from toolstudio.clients.client import Severity


class PlacedFinding(NamedTuple):
    # The position of its tool. None for a finding on the toolset itself.
    position: int | None
    finding: Finding


@dataclass(frozen=True)
class Cause:
    # The rule's id, and a hash of the wording if that is what its findings share.
    key: str
    findings: list[PlacedFinding]

    @property
    def first(self) -> Finding:
        return self.findings[0].finding

    @property
    def rule(self) -> Rule:
        return self.first.rule

    @property
    def is_guess(self) -> bool:
        return self.rule.kind is Kind.GUESS

    @cached_property
    def severity(self) -> Severity:
        return min((each.finding.severity for each in self.findings), key=lambda it: it.rank)

    @cached_property
    def positions(self) -> list[int]:
        return list(dict.fromkeys(at for at, _ in self.findings if at is not None))

    @cached_property
    def has_one_wording(self) -> bool:
        return len({str(each.finding.message) for each in self.findings}) == 1


class WorkItem(NamedTuple):
    cause: Cause
    # What the toolset's score would rise by if these findings were gone.
    gain: float


def open_findings(report: Report) -> list[PlacedFinding]:
    """Returns all that are not waived."""
    own = [PlacedFinding(None, it.finding) for it in report.scored_findings if not it.waiver]
    tools = range(len(report.analyses))
    return own + [PlacedFinding(at, finding) for at in tools for finding in report.unwaived(at)]


def causes(findings: Iterable[PlacedFinding]) -> list[Cause]:
    """Findings that several tools have word for word are one cause, and a rule's others another.

    A rule with a fix is always one cause, since one step mends all its findings.
    """
    by_wording: dict[tuple[Rule, str], list[PlacedFinding]] = defaultdict(list)
    for each in findings:
        rule = each.finding.rule
        by_wording[rule, "" if rule.fix else str(each.finding.message)].append(each)
    by_key: dict[str, list[PlacedFinding]] = defaultdict(list)
    for (rule, wording), alike in by_wording.items():
        is_shared = len({each.position for each in alike}) > 1
        has_own_wording = is_shared and wording not in ("", rule.message.text)
        by_key[wording_key(alike[0].finding) if has_own_wording else rule.id] += alike
    return [Cause(key, found) for key, found in by_key.items()]


def wording_key(finding: Finding) -> str:
    return f"{finding.rule.id}.{blake2b(str(finding.message).encode(), digest_size=4).hexdigest()}"


def work_list(report: Report, findings: Iterable[PlacedFinding]) -> list[WorkItem]:
    """What is broken comes first, then whatever gains most, and guesses last."""
    items = [WorkItem(it, report.gain_without(it.findings)) for it in causes(findings)]
    return sorted(items, key=_urgency)


def _urgency(item: WorkItem) -> tuple[bool, bool, float, int, int]:
    cause = item.cause
    return (
        cause.severity is not Severity.ERROR,
        cause.is_guess,
        -round(item.gain, 6),
        cause.severity.rank,
        -len(cause.findings),
    )
