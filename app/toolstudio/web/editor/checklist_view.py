"""What a description has earned, as the checklist beside it shows."""

from functools import cached_property

from toolstudio.analysis.rubric.checklist import (
    ChecklistItem,
    SentenceEarning,
    checklist,
    sentence_earnings,
)
from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.description import FULL_TERMS
from toolstudio.analysis.rubric.report import Report


class ChecklistView:
    full_terms = FULL_TERMS

    def __init__(self, tool: ToolContext, report: Report, position: int) -> None:
        self._tool, self._report, self._position = tool, report, position

    @property
    def items(self) -> list[ChecklistItem]:
        if not self._tool.is_for_model:
            return []
        found = self._report.findings(self._position)
        return checklist(self._tool, found, self._report.context.names)

    @property
    def terms_earned(self) -> int:
        credit = sum(each.credit for each in self.sentences)
        return min(int(credit * self._tool.prose.term_worth), self.full_terms)

    @cached_property
    def sentences(self) -> list[SentenceEarning]:
        catalog = self._report.context
        by_tool = {catalog.model_positions[at]: own for at, own in catalog.for_model.pasted.items()}
        pasted = by_tool.get(self._position, [])
        return sentence_earnings(self._tool, {sentence.text for sentence in pasted})
