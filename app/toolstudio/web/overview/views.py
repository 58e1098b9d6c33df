"""A toolset's tools as the rows of a table."""

from collections import Counter
from dataclasses import dataclass

from toolstudio.analysis.rubric.rule import Axis
from toolstudio.clients.client import Severity
from toolstudio.services.toolsets.scoring import ScoredToolset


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
        """Every column starts with the worst."""
        if column in self.axes:
            return self.axes[Axis(column)], self.score
        keys: dict[str, tuple[float | str, ...]] = {
            "name": (self.name.casefold(),),
            "order": (self.position,),
            "tokens": (-self.tokens,),
            "findings": tuple(-self.counts[severity] for severity in Severity),
        }
        return keys.get(column, (self.score,))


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
