"""The three ways that `toolstudio check` prints a report."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import click

from toolstudio.analysis.rubric.report import Report, ScoredFinding, ToolReport
from toolstudio.analysis.rubric.report_json import finding_text, report_json
from toolstudio.analysis.rubric.rule import AXIS_LABELS
from toolstudio.cli.console import print_document, printable, translate
from toolstudio.clients.client import SEVERITY_LABELS, Severity
from toolstudio.clients.registry import TOKEN_COUNTERS
from toolstudio.errors import StudioError
from toolstudio.formats.line_numbers import LineNumbers
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import compact

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.HINT: "cyan"}
_GITHUB_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.HINT: "notice"}


@dataclass(frozen=True)
class CheckedFile:
    path: str
    json_text: str
    report: Report
    min_score: float
    lists_hints: bool

    @cached_property
    def tools(self) -> list[ToolReport]:
        return [self.report.tool(index) for index in range(len(self.report.analyses))]

    def scored_findings(self) -> Iterator[tuple[int | None, ScoredFinding]]:
        """Yields each unwaived finding with its tool's position, which is None for the toolset."""
        owners = [
            (None, self.report.scored_findings),
            *enumerate(tool.scored_findings for tool in self.tools),
        ]
        return ((i, v) for i, scored_findings in owners for v in scored_findings if not v.waiver)

    def shown_findings(self) -> Iterator[tuple[int | None, ScoredFinding]]:
        shown = self.scored_findings()
        return (p for p in shown if self.lists_hints or p[1].finding.severity is not Severity.HINT)

    @cached_property
    def counts(self) -> Counter[Severity]:
        return Counter(scored.finding.severity for _, scored in self.scored_findings())

    @property
    def score_failure(self) -> Message | None:
        if self.report.score >= self.min_score:
            return None
        return Message(
            "The score of {score:.3f} is below the minimum of {least:g}.",
            score=self.report.score,
            least=self.min_score,
        )

    @property
    def passes(self) -> bool:
        return not self.counts[Severity.ERROR] and self.score_failure is None


def print_json(checked: CheckedFile) -> None:
    report = report_json(checked.report, checked.tools, translate)
    print_document(compact({"file": checked.path, "passed": checked.passes, **report}) + "\n")


def print_text(checked: CheckedFile) -> None:
    by_tool = defaultdict(list)
    for index, scored in checked.shown_findings():
        by_tool[index].append(scored.finding)
    click.secho(printable(checked.path), bold=True, underline=True)
    for index, findings in by_tool.items():
        if index is not None:
            tool = checked.tools[index]
            click.secho(f"\n{printable(tool.name) or f'#{index + 1}'}  {tool.score:.1f}", bold=True)
        for finding in findings:
            label = click.style(
                translate(SEVERITY_LABELS[finding.severity]), _COLOURS[finding.severity]
            )
            place = click.style(printable(f"{finding.rule.id} {finding.pointer}"), dim=True)
            click.echo(f"  {label}  {printable(finding_text(finding, translate))}  {place}")
    if not checked.lists_hints:
        _print_costliest_hints(checked)
    click.echo()
    _print_summary(checked)


def _print_costliest_hints(checked: CheckedFile) -> None:
    costs: dict[str, float] = defaultdict(float)
    findings = defaultdict(list)
    for _, scored in checked.scored_findings():
        if scored.finding.severity is Severity.HINT:
            costs[scored.finding.rule.id] += scored.cost
            findings[scored.finding.rule.id].append(scored.finding)
    if costs:
        click.secho("\n" + translate(Message("The costliest hints (--hints lists all)")), bold=True)
    for rule in sorted(costs, key=lambda rule: -costs[rule])[:5]:
        count = click.style(f"{len(findings[rule]):>5}×", "cyan")
        first = printable(finding_text(findings[rule][0], translate))
        click.echo(f"{count}  {first}  {click.style(rule, dim=True)}")


def _print_summary(checked: CheckedFile) -> None:
    report = checked.report
    score = click.style(f"{report.score:.1f} / 12", "green" if checked.passes else "red", bold=True)
    axes = " · ".join(
        f"{translate(AXIS_LABELS[axis])} {got:.1f}" for axis, got in report.axes.items()
    )
    click.echo(f"{score}  {axes}")
    if report.has_waivers:
        click.echo(
            translate(Message("Without waivers: {score:.1f}", score=report.score_without_waivers))
        )
    tokens = " · ".join(
        f"{vendor.label} {'≈' * vendor.estimated}{report.tokens[key]:,}"
        for key, vendor in TOKEN_COUNTERS.items()
    )
    click.echo(translate(Message("Tokens a turn: {tokens}", tokens=tokens)))
    click.echo(" · ".join(f"{translate(SEVERITY_LABELS[s])} {checked.counts[s]}" for s in Severity))
    if checked.score_failure:
        click.secho(translate(checked.score_failure), fg="red")


def print_github(checked: CheckedFile) -> None:
    lines = LineNumbers(checked.json_text)
    # GitHub shows only the first few annotations of a step, so the gravest go first.
    for index, scored in sorted(
        checked.shown_findings(), key=lambda pair: pair[1].finding.severity.rank
    ):
        finding = scored.finding
        tool = "" if index is None else f"{checked.tools[index].name}: "
        _annotate(
            _GITHUB_LEVELS[finding.severity],
            tool + finding_text(finding, translate),
            file=checked.path,
            line=lines.of(index, finding.pointer),
            title=finding.rule.id,
        )
    if checked.score_failure:
        _annotate("error", translate(checked.score_failure), file=checked.path)
    _print_summary(checked)


def _annotate(level: str, message: str, **properties: str | int) -> None:
    def escape(text: str, special: str) -> str:
        return "".join(f"%{ord(sign):02X}" if sign in special else sign for sign in text)

    in_property, in_message = "%\r\n:,", "%\r\n"
    listed = ",".join(f"{key}={escape(str(v), in_property)}" for key, v in properties.items())
    click.echo(printable(f"::{level} {listed}::{escape(message, in_message)}"))


def print_unusable(path: str, error: StudioError, style: str) -> None:
    """Reports a file that could not be read, so that JSON output still has a line for each file."""
    if style == "json":
        line = compact({"file": path, "passed": False, "error": translate(error.message)})
        print_document(line + "\n")
    elif style == "github":
        _annotate("error", translate(error.message), file=path)


PRINTERS: dict[str, Callable[[CheckedFile], None]] = {
    "text": print_text,
    "json": print_json,
    "github": print_github,
}
