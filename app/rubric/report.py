"""A toolset's score and findings, from its tools' analyses and the rules that span them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import add

from app.rubric import scoring, waivers
from app.rubric.analysis import ToolAnalysis, analyse_tool, run_rules
from app.rubric.profile import Catalog
from app.rubric.rule import Axis, Finding, Severity
from app.rubric.scoring import Penalties, penalties_of
from app.rubric.subject import Setting
from app.rubric.waivers import Waiver
from app.spec.design import Design, Header
from app.spec.jsontext import compact
from app.tokens.vendors import VENDORS


@dataclass(frozen=True, slots=True)
class Verdict:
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
    verdicts: list[Verdict]

    @property
    def score(self) -> float:
        return sum(self.axes.values())


class Report:
    """Pages show few of a large toolset's findings, so a tool's are put in order on demand."""

    def __init__(self, header: Header, analyses: Sequence[ToolAnalysis]) -> None:
        self.header = header
        self.analyses = analyses
        self._waivers = waivers.read(header.fields, whole_toolset=True)
        self._spanning: dict[int | None, list[Finding]] = defaultdict(list)
        catalog = Catalog(header, [analysis.profile for analysis in analyses])
        for index, finding in run_rules(catalog, header.clients):
            self._spanning[index].append(finding)
        self._shared = penalties_of(_standing(self._spanning[None], self._waivers))
        self._penalties = [self._tool_penalties(index) for index in range(len(analyses))]
        self.axes = scoring.toolset_axes(self._penalties, self._shared)
        self.score = sum(self.axes.values())

    def _tool_penalties(self, index: int) -> Penalties:
        analysis = self.analyses[index]
        if analysis.waivers or self._waivers:
            return penalties_of(self.standing(index))
        spanning = self._spanning.get(index)
        return penalties_of(spanning, analysis.penalties) if spanning else analysis.penalties

    def _granted(self, index: int) -> Sequence[Waiver]:
        return self.analyses[index].waivers + self._waivers

    def findings(self, index: int) -> list[Finding]:
        return self.analyses[index].findings + self._spanning.get(index, [])

    def standing(self, index: int) -> list[Finding]:
        """One tool's findings that are not waived."""
        return _standing(self.findings(index), self._granted(index))

    def tool_axes(self, index: int) -> dict[Axis, float]:
        return scoring.tool_axes(self._with_shared(index))

    def tool_score(self, index: int) -> float:
        return sum(map(scoring.points, self._with_shared(index)))

    def _with_shared(self, index: int) -> Penalties:
        return list(map(add, self._penalties[index], self._shared))

    def tool(self, index: int) -> ToolReport:
        analysis = self.analyses[index]
        verdicts = _verdicts(self.findings(index), self._granted(index), self._with_shared(index))
        return ToolReport(analysis.profile.name, self.tool_axes(index), analysis.tokens, verdicts)

    @cached_property
    def verdicts(self) -> list[Verdict]:
        """On the toolset itself, rather than on one of its tools."""
        return _verdicts(self._spanning[None], self._waivers, self._shared)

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
    setting = Setting.of(design.header)
    return Report(design.header, [analyse_tool(tool, setting) for tool in design.tools])


def reports_on(old: Design, new: Design) -> tuple[Report, Report]:
    """Two versions have most tools in common, and those are analysed once."""
    before, setting = report_on(old), Setting.of(new.header)
    contents = (compact(tool.document) for tool in old.tools)
    is_comparable = setting == Setting.of(old.header)
    known = dict(zip(contents, before.analyses, strict=True)) if is_comparable else {}
    analyses = [known.get(compact(t.document)) or analyse_tool(t, setting) for t in new.tools]
    return before, Report(new.header, analyses)


def total_tokens(analyses: Sequence[ToolAnalysis]) -> dict[str, int]:
    """Without each vendor's fixed overhead."""
    return {vendor: sum(analysis.tokens[vendor] for analysis in analyses) for vendor in VENDORS}


def _standing(findings: list[Finding], granted: Sequence[Waiver]) -> list[Finding]:
    return [f for f in findings if not waivers.covering(f, granted)] if granted else findings


def _verdicts(
    findings: Iterable[Finding], granted: Sequence[Waiver], penalties: Penalties
) -> list[Verdict]:
    verdicts = []
    for finding in findings:
        waiver = waivers.covering(finding, granted)
        verdicts.append(Verdict(finding, 0 if waiver else scoring.cost(finding, penalties), waiver))
    return sorted(verdicts, key=lambda v: (v.finding.severity is not Severity.ERROR, -v.cost))
