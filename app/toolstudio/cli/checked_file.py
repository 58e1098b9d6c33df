"""What `toolstudio check` found in one file, and whether that passes."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from toolstudio.analysis.baseline import BaselineComparison, ListedFinding, list_findings
from toolstudio.analysis.rubric.report import Report
from toolstudio.clients.client import Severity
from toolstudio.errors import StudioError
from toolstudio.i18n.message import Message


@dataclass(frozen=True)
class UnusableFile:
    path: str
    error: StudioError


@dataclass(frozen=True)
class CheckedFile:
    path: str
    json_text: str
    report: Report
    baseline: BaselineComparison | None
    min_score: float
    lists_hints: bool
    # Where each tool of the report stands in the file, which with a profile has others too.
    positions: list[int]

    @cached_property
    def findings(self) -> list[ListedFinding]:
        """All that are not waived."""
        return [listed for listed in list_findings(self.report) if not listed.scored.waiver]

    @property
    def judged_findings(self) -> list[ListedFinding]:
        """Those that the result depends on, which with a baseline are the new ones."""
        return self.baseline.new if self.baseline else self.findings

    def shown(self, findings: list[ListedFinding]) -> list[ListedFinding]:
        return [f for f in findings if self.lists_hints or f.finding.severity is not Severity.HINT]

    @cached_property
    def counts(self) -> Counter[Severity]:
        return Counter([finding.severity for finding in self.report.all_unwaived()])

    @property
    def score_failures(self) -> list[Message]:
        score, failures = self.report.score, []
        if score < self.min_score:
            message = Message(
                "The score of {score:.3f} is below the minimum of {least:g}.",
                score=score,
                least=self.min_score,
            )
            failures.append(message)
        if self.baseline and self.baseline.is_score_lower:
            message = Message(
                "The score is {drop:.2g} below the baseline's.", drop=self.baseline.score - score
            )
            failures.append(message)
        return failures

    @property
    def passes(self) -> bool:
        findings_pass = self.baseline.passes if self.baseline else not self.counts[Severity.ERROR]
        return findings_pass and not self.score_failures
