"""The ways that `toolstudio check` prints its results."""

from collections.abc import Callable

import click
import orjson

from toolstudio.analysis.baseline import ListedFinding
from toolstudio.analysis.rubric.report_json import finding_json, finding_text, report_json
from toolstudio.analysis.rubric.rule import AXIS_LABELS
from toolstudio.analysis.work_list import Cause, PlacedFinding, WorkItem, causes, work_list
from toolstudio.cli.checked_file import CheckedFile, UnusableFile
from toolstudio.cli.console import notify, print_document, printable, translate, with_path
from toolstudio.clients.client import SEVERITY_LABELS, Severity
from toolstudio.clients.registry import TOKEN_COUNTERS
from toolstudio.errors import StudioError
from toolstudio.formats.line_numbers import LineNumbers
from toolstudio.i18n.message import Message
from toolstudio.schema.json_parser import escape_surrogates
from toolstudio.schema.json_values import JsonObject, compact, pretty

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.HINT: "cyan"}
_MOST_HINTS = 5
_HAS_FIX = Message("has a fix")
_GITHUB_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.HINT: "notice"}


def print_json(checked: CheckedFile) -> None:
    tools = map(checked.report.tool, range(len(checked.report.analyses)))
    line: JsonObject = {"file": escape_surrogates(checked.path), "passed": checked.passes}
    line |= report_json(checked.report, tools, translate)
    if baseline := checked.baseline:
        new, fixed = (
            [finding_json(listed.tool, listed.scored, translate) for listed in findings]
            for findings in (baseline.new, baseline.fixed)
        )
        line["baseline"] = {"score": baseline.score, "new": new, "fixed": fixed}
    # A large report is megabytes of JSON, which this library writes five times as fast.
    click.echo(orjson.dumps(line, option=orjson.OPT_NON_STR_KEYS))


def print_text(checked: CheckedFile) -> None:
    click.secho(printable(checked.path), bold=True, underline=True)
    if checked.baseline and checked.baseline.new:
        click.secho("\n" + translate(Message("New since the baseline")), fg="red", bold=True)
    _print_causes(
        work_list(checked.report, _placed(checked.judged_findings)),
        checked.judged_findings,
        checked,
    )
    if checked.baseline and (fixed := checked.baseline.fixed):
        click.secho("\n" + translate(Message("Fixed since the baseline")), fg="green", bold=True)
        _print_causes([WorkItem(cause, 0) for cause in causes(_placed(fixed))], fixed, checked)
    click.echo()
    _print_summary(checked)


def _placed(findings: list[ListedFinding]) -> list[PlacedFinding]:
    return [PlacedFinding(listed.position, listed.finding) for listed in findings]


def _print_causes(items: list[WorkItem], listed: list[ListedFinding], checked: CheckedFile) -> None:
    """Without `--hints`, only the few hints that gain most are shown, and not their places."""
    names = {each.position: each.tool for each in listed}
    hints = [item.cause.key for item in items if item.cause.severity is Severity.HINT]
    hidden = set() if checked.lists_hints else {*hints[_MOST_HINTS:]}
    for cause, gain in (item for item in items if item.cause.key not in hidden):
        label = click.style(translate(SEVERITY_LABELS[cause.severity]), _COLOURS[cause.severity])
        facts = [cause.rule.id, *[f"{len(cause.findings)}×"] * (len(cause.findings) > 1)]
        facts += [f"+{gain:.2f}"] * (gain >= 0.005) + [translate(_HAS_FIX)] * bool(cause.rule.fix)
        first = printable(finding_text(cause.first, translate))
        click.echo(f"\n{label}  {first}  {click.style(' · '.join(facts), dim=True)}")
        if checked.lists_hints or cause.severity is not Severity.HINT:
            _print_places(cause, names)
    if hidden:
        more = Message("More kinds of hint: {count}. --hints lists all.", count=len(hidden))
        click.echo(f"\n{translate(more)}")


def _print_places(cause: Cause, names: dict[int | None, str | None]) -> None:
    for position, finding in cause.findings:
        name = "" if position is None else names[position] or f"#{position + 1}"
        own = "" if cause.has_one_wording else finding_text(finding, translate)
        place = click.style(printable(finding.pointer), dim=True)
        if name or finding.pointer or own:
            click.echo(f"  {printable(name)} {place}  {printable(own)}".rstrip())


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
    if unsent := " · ".join(f"{translate(label)} {count:,}" for label, count in report.not_sent):
        click.echo(translate(Message("Not sent on each turn: {counts}", counts=unsent)))
    click.echo(" · ".join(f"{translate(SEVERITY_LABELS[s])} {checked.counts[s]}" for s in Severity))
    if checked.baseline:
        comparison = Message(
            "Since the baseline: {new} new, {fixed} fixed, and a score of {change:+.2f}",
            new=len(checked.baseline.new),
            fixed=len(checked.baseline.fixed),
            change=round(report.score - checked.baseline.score, 9) or 0.0,
        )
        click.echo(translate(comparison))
    for failure in checked.score_failures:
        click.secho(translate(failure), fg="red")


def print_github(checked: CheckedFile) -> None:
    lines = LineNumbers(checked.json_text, checked.positions)
    # GitHub shows only the first few annotations of a step, so the gravest go first.
    shown = checked.shown(checked.judged_findings)
    for listed in sorted(shown, key=lambda listed: listed.finding.severity.rank):
        finding = listed.finding
        _annotate(
            _GITHUB_LEVELS[finding.severity],
            ("" if listed.tool is None else f"{listed.tool}: ") + finding_text(finding, translate),
            file=checked.path,
            line=lines.of(listed.position, finding.pointer),
            title=finding.rule.id,
        )
    for failure in checked.score_failures:
        _annotate("error", translate(failure), file=checked.path)
    _print_summary(checked)


def _annotate(level: str, message: str, **properties: str | int) -> None:
    def escape(text: str, special: str) -> str:
        return "".join(f"%{ord(sign):02X}" if sign in special else sign for sign in text)

    in_property, in_message = "%\r\n:,", "%\r\n"
    listed = ",".join(f"{key}={escape(str(v), in_property)}" for key, v in properties.items())
    click.echo(printable(f"::{level} {listed}::{escape(message, in_message)}"))


def print_results(results: list[CheckedFile | UnusableFile], style: str) -> None:
    if style == "sarif":
        from toolstudio.cli.sarif import sarif_log

        print_document(pretty(sarif_log(results)) + "\n")
        # The log has no place for these, and they explain the exit status.
        for checked in (each for each in results if isinstance(each, CheckedFile)):
            for failure in checked.score_failures:
                notify(with_path(checked.path, failure))
        return
    for result in results:
        if isinstance(result, CheckedFile):
            _PRINTERS[style](result)
        else:
            print_unusable(result.path, result.error, style)


def print_unusable(path: str, error: StudioError, style: str) -> None:
    """Reports a file that could not be read, so that JSON output still has a line for each file."""
    if style == "json":
        line = compact({"file": path, "passed": False, "error": translate(error.message)})
        print_document(escape_surrogates(line) + "\n")
    elif style == "github":
        _annotate("error", translate(error.message), file=path)


_PRINTERS: dict[str, Callable[[CheckedFile], None]] = {
    "text": print_text,
    "json": print_json,
    "github": print_github,
}
