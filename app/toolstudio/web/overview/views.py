"""A toolset's tools as the rows of a table."""

from collections import Counter
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from toolstudio.analysis.rubric.rule import Axis
from toolstudio.clients.client import Severity
from toolstudio.db.tools import ToolEntry
from toolstudio.services.toolsets.scoring import ScoredToolset
from toolstudio.web.components.clients import ClientStatus, client_statuses


@dataclass(frozen=True)
class ToolLine:
    id: str
    name: str
    position: int
    axes: dict[Axis, float]
    tokens: int
    counts: Counter[Severity]

    @property
    def score(self) -> float:
        return sum(self.axes.values())

    def key(self, column: str) -> tuple[float | str, ...]:
        """The sort key for a column, which puts the worst tools first."""
        # A tool that only an app may call has no score, and so nothing to be the worst at.
        score = self.score if self.axes else inf
        if column in list(Axis):
            return self.axes.get(Axis(column), inf), score
        keys: dict[str, tuple[float | str, ...]] = {
            "name": (self.name.casefold(),),
            "order": (self.position,),
            "tokens": (-self.tokens,),
            "findings": tuple(-self.counts[severity] for severity in Severity),
        }
        return keys.get(column, (score,))


def lines(toolset: ScoredToolset, vendor: str, column: str, reverse: bool) -> list[ToolLine]:
    report = toolset.report
    unsorted = (
        ToolLine(
            entry.id,
            entry.name,
            index,
            report.tool_axes(index),
            report.analyses[index].tokens[vendor],
            Counter(finding.severity for finding in report.unwaived(index)),
        )
        for index, entry in enumerate(toolset.entries)
    )
    return sorted(unsorted, key=lambda line: line.key(column), reverse=reverse)


@dataclass(frozen=True)
class SortOrder:
    column: str
    is_reversed: bool

    @property
    def direction(self) -> str:
        """The value of `aria-sort`. The worst come first, which for counts means the largest."""
        starts_high = self.column in ("tokens", "findings")
        return "descending" if self.is_reversed != starts_high else "ascending"

    def link_to(self, column: str) -> str:
        """Choosing the current column again reverses it."""
        reverses = column == self.column and not self.is_reversed
        return f"?sort={column}&reverse=1" if reverses else f"?sort={column}"


class ClientRow(NamedTuple):
    # This is None in the row for the toolset as a whole.
    tool: ToolEntry | None
    cells: dict[str, ClientStatus]


def client_rows(toolset: ScoredToolset) -> list[ClientRow]:
    """The toolset's own row comes first, and then the tools with the gravest problems."""
    report = toolset.report
    tools = [ClientRow(e, client_statuses(report, i)) for i, e in enumerate(toolset.entries)]
    tools.sort(key=lambda row: sorted(cell.rank for cell in row.cells.values()))
    return [ClientRow(None, client_statuses(report, None)), *tools]
