"""Load, check, compare and export designs from Python, as the commands do from a shell."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from toolstudio.analysis.baseline import ListedFinding, compare_with_baseline, list_findings
from toolstudio.analysis.diff.change import any_breaks
from toolstudio.analysis.diff.designs import changes_between
from toolstudio.analysis.diff.drift import drift_between
from toolstudio.analysis.rubric.description import Says
from toolstudio.analysis.rubric.report import report_on
from toolstudio.analysis.rubric.report_json import finding_text
from toolstudio.design.profile_design import for_profile
from toolstudio.design.toolset import Design, for_clients
from toolstudio.errors import StudioError as StudioError
from toolstudio.formats.detect import read_bytes, read_text
from toolstudio.formats.registry import format_named
from toolstudio.i18n.message import Translate
from toolstudio.i18n.translator import translator_for


class PydanticModel(Protocol):
    """Such as the MCP SDK's `ListToolsResult` or `Tool`."""

    def model_dump(self, *, mode: str, by_alias: bool, exclude_none: bool) -> dict[str, Any]: ...


Loadable: TypeAlias = (
    Design | str | PathLike[str] | Mapping[str, Any] | Sequence[Any] | PydanticModel
)


@dataclass(frozen=True)
class CheckFinding:
    rule: str
    # `error`, `warning` or `hint`.
    severity: str
    # This is "wrong", "unmet" for what is not designed yet, or "unassessed".
    kind: str
    # None for a finding on the toolset as a whole.
    tool: str | None
    pointer: str
    message: str
    cost: float
    clients: list[str]


@dataclass(frozen=True)
class ToolScore:
    name: str
    # None for a tool that only an app may call.
    score: float | None
    axes: dict[str, float]
    tokens: dict[str, int]
    # Whether its description gives a "scope", a "when" and a "boundary".
    says: Says


@dataclass(frozen=True)
class BaselineResult:
    # False if an error or a warning is new, or if the score is lower.
    passed: bool
    # The baseline's own score.
    score: float
    new: list[CheckFinding]
    fixed: list[CheckFinding]


@dataclass(frozen=True)
class CheckResult:
    score: float
    axes: dict[str, float]
    tokens: dict[str, int]
    tools: list[ToolScore]
    # Waived findings are left out.
    findings: list[CheckFinding]
    baseline: BaselineResult | None = None

    @property
    def errors(self) -> list[CheckFinding]:
        return [finding for finding in self.findings if finding.severity == "error"]


@dataclass(frozen=True)
class DiffEntry:
    kind: str
    # `breaking`, `possibly breaking`, `routing` or `harmless`.
    impact: str
    tool: str | None
    pointer: str
    message: str


@dataclass(frozen=True)
class DiffResult:
    # Whether any change is breaking or possibly breaking.
    breaking: bool
    changes: list[DiffEntry]


@dataclass(frozen=True)
class ExportResult:
    # The text of each file, by its path.
    files: dict[str, str]
    # What was changed or could not be kept.
    notices: list[str]


def load(source: Loadable, *, profile: str | None = None) -> Design:
    """Reads a design in any format that the studio imports. Raises `StudioError` if it cannot.

    `source` is a file's path, JSON as dicts and lists, or what an MCP client's `list_tools` gave.
    With `profile`, the design has only that profile's tools, with its values pinned.
    """
    return for_profile(_read(source), profile)


def _read(source: Loadable) -> Design:
    if isinstance(source, Design):
        return source
    if isinstance(source, str | PathLike):
        return read_bytes(Path(source).read_bytes()).design
    return read_text(json.dumps(source, default=_dump_model)).design


def check(
    source: Loadable,
    *,
    baseline: Loadable | None = None,
    clients: Iterable[str] = (),
    language: str = "en",
) -> CheckResult:
    """Scores a design, and compares it with `baseline`, an earlier version, if that is given.

    `clients` replace the design's own targets.
    """
    targets, translate = list(clients), translator_for([language]).translate
    design = for_clients(load(source), targets)
    report = report_on(design)
    tools = [report.tool(position) for position in range(len(report.analyses))]
    since = None
    if baseline is not None:
        comparison = compare_with_baseline(design, report, for_clients(load(baseline), targets))
        new, fixed = (_findings(each, translate) for each in (comparison.new, comparison.fixed))
        since = BaselineResult(comparison.passes, comparison.score, new, fixed)
    return CheckResult(
        report.score,
        _by_name(report.axes),
        report.tokens,
        [
            ToolScore(tool.name, tool.score, _by_name(tool.axes), tool.tokens, tool.says)
            for tool in tools
        ],
        _findings(list_findings(report), translate),
        since,
    )


def diff(old: Loadable, new: Loadable, *, drift: bool = False, language: str = "en") -> DiffResult:
    """Lists what changed, the gravest first. `drift` compares only what a server lists."""
    before, after = load(old), load(new)
    if drift:
        # The result of `list_tools` says nothing of a server's resources and prompts.
        changes = drift_between(before, after, is_whole_server=False)
    else:
        changes = changes_between(before, after)
    translate = translator_for([language]).translate
    entries = [
        DiffEntry(each.kind, str(each.impact), each.tool, each.pointer, translate(each.message))
        for each in changes
    ]
    return DiffResult(any_breaks(changes), entries)


def export(source: Loadable, to: str, *, language: str = "en") -> ExportResult:
    """Converts a design to a format that `toolstudio export --to` takes. It writes no file."""
    translate = translator_for([language]).translate
    exported = format_named(to).write(load(source), translate)
    files = {file.path: file.text for file in exported.files}
    return ExportResult(files, [translate(notice) for notice in exported.notices])


def _dump_model(model: PydanticModel) -> dict[str, Any]:
    return model.model_dump(mode="json", by_alias=True, exclude_none=True)


def _by_name(axes: Mapping[Any, float]) -> dict[str, float]:
    return {str(axis): points for axis, points in axes.items()}


def _findings(findings: Iterable[ListedFinding], translate: Translate) -> list[CheckFinding]:
    return [
        CheckFinding(
            listed.finding.rule.id,
            str(listed.finding.severity),
            str(listed.finding.rule.kind),
            listed.tool,
            listed.finding.pointer,
            finding_text(listed.finding, translate),
            listed.scored.cost,
            [limit.client for limit in listed.finding.limits],
        )
        for listed in findings
        if not listed.scored.waiver
    ]
