"""The wording check as pages show it: the table, the editor's warning and the heat map."""

from zlib import crc32

from toolstudio.analysis.selection import overlap
from toolstudio.analysis.selection.wording_check import RoutedPrompt
from toolstudio.db.tools import NO_SUCH_TOOL
from toolstudio.errors import NotFound
from toolstudio.services.toolsets.scoring import ScoredToolset

_MOST_ON_AN_AXIS = 20


class PromptTable:
    page_size = 100

    def __init__(self, toolset: ScoredToolset, failing: bool, skip: int) -> None:
        self.toolset, self.check = toolset, toolset.wording_check
        self.failing, self.skip = failing, skip
        self.rows = [
            (routed, routed.prompt.stored)
            for routed in self.check.routed
            if routed.is_wrong or not failing
        ]
        self.ids = {entry.name: entry.id for entry in toolset.entries}

    @property
    def axis(self) -> list[str | None]:
        """Of the confusion matrix: where there are too many tools, those that are confused."""
        pairs = sorted(self.check.confusion, key=lambda pair: pair[0] == pair[1])
        names = list(dict.fromkeys(name for pair in pairs for name in pair if name))
        return [*sorted(names[:_MOST_ON_AN_AXIS]), None]


def _mark(routed: RoutedPrompt) -> str:
    return f"{crc32(routed.prompt.text.encode()):x}"


class PromptWarnings:
    """The page keeps which prompts have passed since it was opened, and sends that back."""

    def __init__(self, toolset: ScoredToolset, tool_id: str, passed: str) -> None:
        if tool_id not in toolset.positions:
            raise NotFound(NO_SUCH_TOOL)
        name, before = toolset.entries[toolset.positions[tool_id]].name, {*passed.split()}
        self.check = toolset.wording_check
        wrong = [each for each in self.check.routed if each.is_wrong]
        self.lost = [each for each in wrong if _mark(each) in before]
        self.failing = [
            each
            for each in wrong
            if name in (each.prompt.expect, each.picked) and _mark(each) not in before
        ]
        self.passed = " ".join(before | {_mark(r) for r in self.check.routed if r.is_right})


class HeatMap:
    too_alike = overlap.TOO_ALIKE

    def __init__(self, toolset: ScoredToolset) -> None:
        wordings = [analysis.summary.term_set for analysis in toolset.report.analyses]
        shown = overlap.most_alike(wordings, _MOST_ON_AN_AXIS)
        self.hidden = len(wordings) - len(shown)
        self.rows = [
            (
                toolset.entries[row],
                [overlap.similarity(wordings[row], wordings[at]) for at in shown],
            )
            for row in shown
        ]
