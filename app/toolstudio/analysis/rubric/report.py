"""A toolset's score and findings, from its tools' analyses and the rules that span them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from toolstudio.analysis.rubric import scoring, severities, waivers
from toolstudio.analysis.rubric.description import Says
from toolstudio.analysis.rubric.options import AnalysisOptions
from toolstudio.analysis.rubric.rule import Axis, Finding
from toolstudio.analysis.rubric.scoring import Shares, Tally
from toolstudio.analysis.rubric.spanning import SpanningFindings
from toolstudio.analysis.rubric.tool_analysis import ToolAnalysis, analyse_tools
from toolstudio.analysis.rubric.toolset_context import ToolsetContext
from toolstudio.analysis.text import corpus
from toolstudio.clients.client import Severity
from toolstudio.clients.registry import TOKEN_COUNTERS
from toolstudio.design.notes import Waiver
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import compact

Value = TypeVar("Value")
Analyse = Callable[[Sequence[Tool], AnalysisOptions], list[ToolAnalysis]]


@dataclass(slots=True)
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
    says: Says
    # Errors first, then by what they cost.
    scored_findings: list[ScoredFinding]

    @property
    def score(self) -> float | None:
        """None for a tool that only an app may call, which has no axes either."""
        return sum(self.axes.values()) if self.axes else None


class Report:
    """Pages show few of a large toolset's findings, so a tool's are put in order on demand."""

    def __init__(
        self,
        settings: ToolsetSettings,
        analyses: Sequence[ToolAnalysis],
        earlier: "Report | None" = None,
    ) -> None:
        """`earlier` changes no result. It saves work, if only a few tools were edited since."""
        if earlier and (earlier.settings is not settings or len(earlier.analyses) != len(analyses)):
            earlier = None
        self.settings: ToolsetSettings = settings
        self.analyses: Sequence[ToolAnalysis] = analyses
        self._waivers = waivers.in_effect(settings)
        self._severities = severities.in_effect(settings)
        summaries = [analysis.summary for analysis in analyses]
        context, by_rule = (earlier.context, earlier._by_rule) if earlier else (None, None)
        self.context: ToolsetContext = ToolsetContext(settings, summaries, context)
        self._by_rule: SpanningFindings = SpanningFindings(self.context, by_rule)
        self._spanning = self._by_rule.by_position
        self._toolset_findings = _unwaived(self._spanning[None], self._waivers)
        self._toolset_earned = Tally().adding(self._toolset_findings).earned
        self._earned: list[Shares] = list(earlier._earned) if earlier else [()] * len(analyses)
        for index in self._by_rule.changed:
            self._earned[index] = self._earned_by(index)
        self._totals = scoring.totals(self._earned, self._toolset_earned)
        self.score = scoring.toolset_score(self._for_model(self._totals))

    @cached_property
    def axes(self) -> dict[Axis, float]:
        return scoring.toolset_points(self._for_model(self._earned), self._toolset_earned)

    def _for_model(self, by_tool: list[Value]) -> list[Value]:
        if self.context.for_model is self.context:
            return by_tool
        return [by_tool[position] for position in self.context.model_positions]

    def _earned_by(self, index: int) -> Shares:
        if self._granted(index):
            return Tally().adding(self.unwaived(index)).earned
        tally, spanning = self.analyses[index].tally, self._spanning.get(index)
        return (tally.adding(spanning) if spanning else tally).earned

    def _granted(self, index: int) -> Sequence[Waiver]:
        return self.analyses[index].waivers + self._waivers

    def findings(self, index: int) -> list[Finding]:
        found = self.analyses[index].findings + self._spanning.get(index, [])
        return severities.applied(self._severities, found)

    def unwaived(self, index: int) -> list[Finding]:
        """One tool's findings that are not waived."""
        return _unwaived(self.findings(index), self._granted(index))

    def all_unwaived(self) -> Iterator[Finding]:
        yield from severities.applied(self._severities, self._toolset_findings)
        for index in range(len(self.analyses)):
            yield from self.unwaived(index)

    def tool_axes(self, index: int) -> dict[Axis, float]:
        if not self.analyses[index].summary.is_for_model:
            return {}
        return scoring.points(self._earned[index], self._toolset_earned)

    @cached_property
    def tool_scores(self) -> list[float | None]:
        pairs = zip(self._totals, self.context.tools, strict=True)
        return [total if tool.is_for_model else None for total, tool in pairs]

    def tool(self, index: int) -> ToolReport:
        analysis, axes = self.analyses[index], self.tool_axes(index)
        lost = [scoring.AXIS_POINTS - points for points in axes.values()] or [0.0] * len(Axis)
        rates = scoring.cost_rates(lost, self.unwaived(index) + self._toolset_findings)
        scored_findings = _score_findings(self.findings(index), self._granted(index), rates)
        summary = analysis.summary
        return ToolReport(summary.name, axes, analysis.tokens, analysis.says, scored_findings)

    @cached_property
    def scored_findings(self) -> list[ScoredFinding]:
        """The findings on the toolset itself, each with what it takes from the toolset's score."""
        without = scoring.toolset_points(self._for_model(self._earned), Tally().earned)
        lost = [without[axis] - self.axes[axis] for axis in Axis]
        rates = scoring.cost_rates(lost, self._toolset_findings)
        found = severities.applied(self._severities, self._spanning[None])
        return _score_findings(found, self._waivers, rates)

    @cached_property
    def score_without_waivers(self) -> float:
        tools = [Tally().adding(self.findings(i)).earned for i in range(len(self.analyses))]
        toolset = Tally().adding(self._spanning[None]).earned
        return scoring.toolset_score(scoring.totals(self._for_model(tools), toolset))

    def gain_without(self, findings: Iterable[tuple[int | None, Finding]]) -> float:
        """What the score would rise by without these. Each comes after its tool's position."""
        gone = defaultdict(set)
        for index, finding in findings:
            if finding.loss:
                gone[index].add((finding.rule, finding.pointer))

        def earned(index: int | None) -> Shares:
            own = self._toolset_findings if index is None else self.unwaived(index)
            return Tally().adding(f for f in own if (f.rule, f.pointer) not in gone[index]).earned

        if not gone:
            return 0.0
        toolset, mended = earned(None), [at for at in gone if at is not None]
        scores = scoring.totals(self._earned, toolset) if gone[None] else list(self._totals)
        for at, score in zip(mended, scoring.totals([*map(earned, mended)], toolset), strict=True):
            scores[at] = score
        return scoring.toolset_score(self._for_model(scores)) - self.score

    @property
    def standing(self) -> corpus.ScoreContext:
        return corpus.score_context(self.score)

    @property
    def mean_tool_score(self) -> float:
        scored = self.context.model_positions
        return sum(sum(self.tool_axes(at).values()) for at in scored) / max(len(scored), 1)

    @property
    def not_sent(self) -> list[tuple[Message, int]]:
        """Counts what the server lists and a client does not put in front of the model."""
        counts = [(kind.PLURAL, count) for kind, count in self.settings.primitive_counts.items()]
        app_only = len(self.analyses) - len(self.context.model_positions)
        return [each for each in [(Message("App-only tools"), app_only), *counts] if each[1]]

    @property
    def has_waivers(self) -> bool:
        return bool(self._waivers) or any(analysis.waivers for analysis in self.analyses)

    @cached_property
    def tokens(self) -> dict[str, int]:
        return total_tokens(self.analyses)

    @cached_property
    def tokens_with_instructions(self) -> dict[str, int]:
        """What to compare an edit by, since it may move text from the tools to the instructions."""
        return {
            vendor: count + TOKEN_COUNTERS[vendor].count(self.settings.instructions)
            for vendor, count in self.tokens.items()
        }


def report_on(design: Design, analyse: Analyse = analyse_tools) -> Report:
    return Report(design.settings, analyse(design.tools, AnalysisOptions.of(design.settings)))


def reports_on(old: Design, new: Design, analyse: Analyse = analyse_tools) -> tuple[Report, Report]:
    """Two versions have most tools in common, and those are analysed once."""
    before, options = report_on(old, analyse), AnalysisOptions.of(new.settings)
    contents = (compact(tool.document) for tool in old.tools)
    is_comparable = options == AnalysisOptions.of(old.settings)
    known = dict(zip(contents, before.analyses, strict=True)) if is_comparable else {}
    wanted = [compact(tool.document) for tool in new.tools]
    changed = {it: tool for it, tool in zip(wanted, new.tools, strict=True) if it not in known}
    known |= zip(changed, analyse(list(changed.values()), options), strict=True)
    return before, Report(new.settings, [known[content] for content in wanted])


def total_tokens(analyses: Sequence[ToolAnalysis]) -> dict[str, int]:
    """Without each vendor's fixed overhead."""
    return {
        vendor: sum(analysis.tokens[vendor] for analysis in analyses) for vendor in TOKEN_COUNTERS
    }


def _unwaived(findings: list[Finding], granted: Sequence[Waiver]) -> list[Finding]:
    return [f for f in findings if not waivers.waiver_for(f, granted)] if granted else findings


def _score_findings(
    findings: Iterable[Finding], granted: Sequence[Waiver], rates: list[float]
) -> list[ScoredFinding]:
    scored = []
    for finding in findings:
        waiver = waivers.waiver_for(finding, granted) if granted else None
        rate = 0.0
        for position in () if waiver else finding.rule.axis_positions:
            rate += rates[position]
        scored.append(ScoredFinding(finding, finding.loss * rate, waiver))
    error = Severity.ERROR
    return sorted(scored, key=lambda each: (each.finding.severity is not error, -each.cost))
