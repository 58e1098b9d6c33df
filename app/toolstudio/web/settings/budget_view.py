"""The budget page's figures."""

from dataclasses import dataclass

from toolstudio.design.budget import Budget
from toolstudio.i18n.message import Message
from toolstudio.services.toolsets.scoring import ScoredToolset
from toolstudio.web.components import charts

_STEPS = 20


@dataclass(frozen=True)
class BudgetLine:
    id: str
    name: str
    fixed: int
    typical: int | None
    # None when nothing bounds it.
    largest: int | None
    has_schema: bool


class BudgetView:
    defaults = Budget()

    def __init__(self, toolset: ScoredToolset, vendor: str) -> None:
        self.budget = toolset.settings.budget
        self.measured = toolset.report.tokens[vendor]
        self.catalog = self.measured if self.budget.catalog is None else self.budget.catalog
        self.ceiling = self.ceiling_at(self.budget.history)
        self.allowed = min(self.ceiling, self.budget.response)
        self._toolset, self._vendor = toolset, vendor

    def ceiling_at(self, history: int) -> int:
        return self.budget.ceiling(self.measured, history)

    @property
    def histories(self) -> list[int]:
        return [self.budget.context * step // _STEPS for step in range(_STEPS + 1)]

    @property
    def chart(self) -> charts.Chart:
        histories, current = self.histories, self.budget.history
        ceilings = list(map(self.ceiling_at, histories))
        titles = [
            Message("History {history:,}: {ceiling:,} tokens", history=history, ceiling=ceiling)
            for history, ceiling in zip(histories, ceilings, strict=True)
        ]
        highlighted = (current, self.ceiling) if current <= self.budget.context else None
        return charts.chart(histories, ceilings, titles, highlighted=highlighted)

    @property
    def lines(self) -> list[BudgetLine]:
        """Tools over the budget come first, then the rest by what they cost on every turn."""
        lines = [
            BudgetLine(
                entry.id,
                entry.name,
                analysis.tokens[self._vendor],
                analysis.typical_response,
                analysis.summary.largest_response,
                analysis.has_result_schema,
            )
            for entry, analysis in zip(
                self._toolset.entries, self._toolset.report.analyses, strict=True
            )
            if analysis.summary.is_for_model
        ]
        return sorted(lines, key=lambda line: (not self.is_over(line), -line.fixed))

    def is_over(self, line: BudgetLine) -> bool:
        return max(line.largest or 0, line.typical or 0) > self.allowed
