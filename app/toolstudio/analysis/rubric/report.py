"""A toolset's score and findings, from its tools' analyses and the rules that span them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import add

from toolstudio.analysis.rubric import scoring, waivers
from toolstudio.analysis.rubric.context import AnalysisOptions
from toolstudio.analysis.rubric.rule import Axis, Finding
from toolstudio.analysis.rubric.scoring import Penalties, penalties_of
from toolstudio.analysis.rubric.summary import ToolsetContext
from toolstudio.analysis.rubric.tool_analysis import ToolAnalysis, analyse_tool, run_rules
from toolstudio.clients.client import Severity
from toolstudio.clients.registry import TOKEN_COUNTERS
from toolstudio.design.notes import Waiver
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.toolset import Design
from toolstudio.schema.json_values import compact


@dataclass(frozen=True, slots=True)
class ScoredFinding:
    """A finding in its setting: what it costs there, or why it does not."""

    finding: Finding
    cost: float
    waiver: Waiver | None


@dataclass(frozen=True)
class ToolReport:
    name: str
    axes: dict[Axis, float]
    tokens: dict[str, int]
    # Errors first, then by what they cost.
    scored_findings: list[ScoredFinding]

    @property
    def score(self) -> float:
        return sum(self.axes.values())


class Report:
    """Pages show few of a large toolset's findings, so a tool's are put in order on demand."""

    def __init__(self, settings: ToolsetSettings, analyses: Sequence[ToolAnalysis]) -> None:
        self.settings = settings
        self.analyses = analyses
        self._waivers = waivers.in_effect(settings)
        self._spanning: dict[int | None, list[Finding]] = defaultdict(list)
        catalog = ToolsetContext(settings, [analysis.summary for analysis in analyses])
        for index, finding in run_rules(catalog, settings.clients):
            self._spanning[index].append(finding)
        self._shared = penalties_of(_unwaived(self._spanning[None], self._waivers))
        self._penalties = [self._tool_penalties(index) for index in range(len(analyses))]
        self.axes = scoring.toolset_axes(self._penalties, self._shared)
        self.score = sum(self.axes.values())

    def _tool_penalties(self, index: int) -> Penalties:
        analysis = self.analyses[index]
        if analysis.waivers or self._waivers:
            return penalties_of(self.unwaived(index))
        spanning = self._spanning.get(index)
        return penalties_of(spanning, analysis.penalties) if spanning else analysis.penalties

    def _granted(self, index: int) -> Sequence[Waiver]:
        return self.analyses[index].waivers + self._waivers

    def findings(self, index: int) -> list[Finding]:
        return self.analyses[index].findings + self._spanning.get(index, [])

    def unwaived(self, index: int) -> list[Finding]:
        """One tool's findings that are not waived."""
        return _unwaived(self.findings(index), self._granted(index))

    def tool_axes(self, index: int) -> dict[Axis, float]:
        return scoring.tool_axes(self._with_shared(index))

    def tool_score(self, index: int) -> float:
        return sum(map(scoring.points, self._with_shared(index)))

    def _with_shared(self, index: int) -> Penalties:
        return list(map(add, self._penalties[index], self._shared))

    def tool(self, index: int) -> ToolReport:
        analysis = self.analyses[index]
        scored_findings = _score_findings(
            self.findings(index), self._granted(index), self._with_shared(index)
        )
        return ToolReport(
            analysis.summary.name, self.tool_axes(index), analysis.tokens, scored_findings
        )

    @cached_property
    def scored_findings(self) -> list[ScoredFinding]:
        """On the toolset itself, rather than on one of its tools."""
        return _score_findings(self._spanning[None], self._waivers, self._shared)

    @cached_property
    def score_without_waivers(self) -> float:
        tools = [penalties_of(self.findings(index)) for index in range(len(self.analyses))]
        return sum(scoring.toolset_axes(tools, penalties_of(self._spanning[None])).values())

    @property
    def has_waivers(self) -> bool:
        return bool(self._waivers) or any(analysis.waivers for analysis in self.analyses)

    @cached_property
    def tokens(self) -> dict[str, int]:
        return total_tokens(self.analyses)


def report_on(design: Design) -> Report:
    options = AnalysisOptions.of(design.settings)
    return Report(design.settings, [analyse_tool(tool, options) for tool in design.tools])


def reports_on(old: Design, new: Design) -> tuple[Report, Report]:
    """Two versions have most tools in common, and those are analysed once."""
    before, options = report_on(old), AnalysisOptions.of(new.settings)
    contents = (compact(tool.document) for tool in old.tools)
    is_comparable = options == AnalysisOptions.of(old.settings)
    known = dict(zip(contents, before.analyses, strict=True)) if is_comparable else {}
    analyses = [known.get(compact(t.document)) or analyse_tool(t, options) for t in new.tools]
    return before, Report(new.settings, analyses)


def total_tokens(analyses: Sequence[ToolAnalysis]) -> dict[str, int]:
    """Without each vendor's fixed overhead."""
    return {
        vendor: sum(analysis.tokens[vendor] for analysis in analyses) for vendor in TOKEN_COUNTERS
    }


def _unwaived(findings: list[Finding], granted: Sequence[Waiver]) -> list[Finding]:
    return [f for f in findings if not waivers.waiver_for(f, granted)] if granted else findings


def _score_findings(
    findings: Iterable[Finding], granted: Sequence[Waiver], penalties: Penalties
) -> list[ScoredFinding]:
    scored_findings = []
    for finding in findings:
        waiver = waivers.waiver_for(finding, granted)
        scored_findings.append(
            ScoredFinding(finding, 0 if waiver else scoring.cost(finding, penalties), waiver)
        )
    return sorted(
        scored_findings, key=lambda v: (v.finding.severity is not Severity.ERROR, -v.cost)
    )
