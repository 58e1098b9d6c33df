"""A report as JSON, the same from `toolstudio check` and from the API."""

from collections.abc import Iterable
from typing import NotRequired

# Pydantic, which documents these for the API, cannot read the standard one before Python 3.12.
from typing_extensions import TypedDict

from toolstudio.analysis.rubric.description import Says
from toolstudio.analysis.rubric.report import Report, ScoredFinding, ToolReport
from toolstudio.analysis.rubric.rule import Axis, Finding, Kind
from toolstudio.clients.client import Severity
from toolstudio.clients.registry import CLIENTS, TOKEN_COUNTERS
from toolstudio.i18n.message import Translate


class FindingJson(TypedDict):
    rule: str
    severity: Severity
    kind: Kind
    tool: str | None
    pointer: str
    message: str
    cost: float
    clients: list[str]
    reason: NotRequired[str]


class ToolJson(TypedDict):
    name: str
    # None for a tool that only an app may call.
    score: float | None
    axes: dict[Axis, float]
    tokens: dict[str, int]
    says: Says


class ReportJson(TypedDict):
    score: float
    scoreWithoutWaivers: float
    axes: dict[Axis, float]
    tokens: dict[str, int]
    overhead: dict[str, int]
    clients: list[str]
    tools: list[ToolJson]
    # How many resources, resource templates and prompts there are, by the key of their list.
    alsoListed: dict[str, int]
    findings: list[FindingJson]
    waived: list[FindingJson]


def finding_text(finding: Finding, translate: Translate) -> str:
    text = translate(finding.message)
    if not finding.breaches:
        return text
    return f"{text} ({', '.join([CLIENTS[client].label for client in finding.clients])})"


def finding_json(tool: str | None, scored: ScoredFinding, translate: Translate) -> FindingJson:
    finding = scored.finding
    entry: FindingJson = {
        "rule": finding.rule.id,
        "severity": finding.severity,
        "kind": finding.rule.kind,
        "tool": tool,
        "pointer": finding.pointer,
        "message": finding_text(finding, translate),
        "cost": scored.cost,
        "clients": finding.clients,
    }
    if scored.waiver:
        entry["reason"] = scored.waiver.reason
    return entry


def report_json(report: Report, tools: Iterable[ToolReport], translate: Translate) -> ReportJson:
    entries = [finding_json(None, scored, translate) for scored in report.scored_findings]
    listed: list[ToolJson] = []
    for tool in tools:
        listed.append(
            ToolJson(
                name=tool.name, score=tool.score, axes=tool.axes, tokens=tool.tokens, says=tool.says
            )
        )
        entries += [finding_json(tool.name, scored, translate) for scored in tool.scored_findings]
    return {
        "score": report.score,
        "scoreWithoutWaivers": report.score_without_waivers if report.has_waivers else report.score,
        "axes": report.axes,
        "tokens": report.tokens,
        "overhead": {key: vendor.overhead for key, vendor in TOKEN_COUNTERS.items()},
        "clients": list(report.settings.clients),
        "tools": listed,
        "alsoListed": {kind.LIST: n for kind, n in report.settings.primitive_counts.items()},
        "findings": [entry for entry in entries if "reason" not in entry],
        "waived": [entry for entry in entries if "reason" in entry],
    }
