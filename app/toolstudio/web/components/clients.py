"""Whether each target client loads a tool, for both the editor and the Clients page."""

from dataclasses import dataclass
from typing import Literal

from toolstudio.analysis.rubric.report import Report
from toolstudio.analysis.rubric.rule import Finding
from toolstudio.clients.client import Severity


@dataclass(frozen=True)
class ClientStatus:
    state: Severity | Literal["loads"]
    # What is wrong with the tool itself, and what is wrong with the toolset that it is in.
    own: list[Finding]
    shared: list[Finding]

    @property
    def rank(self) -> int:
        return self.state.rank if isinstance(self.state, Severity) else len(Severity)


def client_statuses(report: Report, position: int | None) -> dict[str, ClientStatus]:
    """For the tool at `position`, or without one for the toolset as a whole.

    Waived findings count too: a waiver gives points back, and changes nothing for a client.
    """
    own = [] if position is None else report.findings(position)
    shared = [scored.finding for scored in report.scored_findings]
    own, shared = ([f for f in each if f.breaches or not f.rule.waivable] for each in (own, shared))
    return {client: _status(client, own, shared) for client in report.settings.clients}


def _status(client: str, own: list[Finding], shared: list[Finding]) -> ClientStatus:
    own, shared = ([f for f in each if _severities(f, client)] for each in (own, shared))
    severities = [each for finding in own + shared for each in _severities(finding, client)]
    if not severities:
        return ClientStatus("loads", [], [])
    return ClientStatus(min(severities, key=lambda severity: severity.rank), own, shared)


def _severities(finding: Finding, client: str) -> list[Severity]:
    limited = [limit.severity for limit in finding.limits if limit.client == client]
    # What is not valid MCP loads nowhere.
    return limited or ([] if finding.rule.waivable else [finding.severity])
