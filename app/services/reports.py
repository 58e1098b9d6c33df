"""A report as JSON, the same from `toolstudio check` and from the API."""

from collections.abc import Iterable
from typing import NotRequired

# Pydantic, which documents these for the API, cannot read the standard one before Python 3.12.
from typing_extensions import TypedDict

from app.rubric.report import Report, ToolReport, Verdict
from app.rubric.rule import Axis, Finding, Severity
from app.spec.design import CLIENTS
from app.spec.message import Say
from app.tokens.vendors import VENDORS


class FindingJson(TypedDict):
    rule: str
    severity: Severity
    tool: str | None
    pointer: str
    message: str
    cost: float
    clients: list[str]
    reason: NotRequired[str]


class ToolJson(TypedDict):
    name: str
    score: float
    axes: dict[Axis, float]
    tokens: dict[str, int]


class ReportJson(TypedDict):
    score: float
    scoreWithoutWaivers: float
    axes: dict[Axis, float]
    tokens: dict[str, int]
    overhead: dict[str, int]
    clients: list[str]
    tools: list[ToolJson]
    findings: list[FindingJson]
    waived: list[FindingJson]


def wording(finding: Finding, say: Say) -> str:
    clients = ", ".join(CLIENTS[limit.client] for limit in finding.limits)
    return f"{say(finding.message)} ({clients})" if clients else say(finding.message)


def finding_json(tool: str | None, verdict: Verdict, say: Say) -> FindingJson:
    finding = verdict.finding
    entry: FindingJson = {
        "rule": finding.rule.id,
        "severity": finding.severity,
        "tool": tool,
        "pointer": finding.pointer,
        "message": wording(finding, say),
        "cost": verdict.cost,
        "clients": [limit.client for limit in finding.limits],
    }
    if verdict.waiver:
        entry["reason"] = verdict.waiver.reason
    return entry


def report_json(report: Report, tools: Iterable[ToolReport], say: Say) -> ReportJson:
    entries = [finding_json(None, verdict, say) for verdict in report.verdicts]
    listed: list[ToolJson] = []
    for tool in tools:
        listed.append(
            ToolJson(name=tool.name, score=tool.score, axes=tool.axes, tokens=tool.tokens)
        )
        entries += [finding_json(tool.name, verdict, say) for verdict in tool.verdicts]
    return {
        "score": report.score,
        "scoreWithoutWaivers": report.score_without_waivers if report.has_waivers else report.score,
        "axes": report.axes,
        "tokens": report.tokens,
        "overhead": {key: vendor.overhead for key, vendor in VENDORS.items()},
        "clients": list(report.header.clients),
        "tools": listed,
        "findings": [entry for entry in entries if "reason" not in entry],
        "waived": [entry for entry in entries if "reason" in entry],
    }
