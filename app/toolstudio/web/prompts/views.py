"""The wording check as pages show it: the table, the editor's warning and the heat map."""

from itertools import chain
from math import ceil
from typing import NamedTuple
from zlib import crc32

from toolstudio.analysis.rubric.rivals import rival_pairs
from toolstudio.analysis.selection import overlap
from toolstudio.analysis.selection.wording_check import RoutedPrompt, WordingCheck
from toolstudio.db.tools import NO_SUCH_TOOL
from toolstudio.errors import NotFound
from toolstudio.services.toolsets.scoring import ScoredToolset
from toolstudio.web.components.pagination import page_links

_MOST_PAIRS = 50
_MOST_ON_AN_AXIS, _PAGE_SIZE = 20, 100


class HeatCell(NamedTuple):
    text: str
    css_class: str


class PromptTable:
    def __init__(
        self, toolset: ScoredToolset, check: WordingCheck, failing: bool, skip: int
    ) -> None:
        self.toolset, self.check = toolset, check
        self.only_failing = failing
        matching = [routed for routed in self.check.routed if routed.is_wrong or not failing]
        self.rows = matching[skip : skip + _PAGE_SIZE]
        query = {"failing": int(failing), "meaning": int(check.reads_meaning)}
        self.page_links = page_links(len(matching), _PAGE_SIZE, skip, query)
        self.ids = {entry.name: entry.id for entry in toolset.entries}

    @property
    def axis(self) -> list[str | None]:
        """The tools of the confusion matrix. If there are too many, confused ones come first."""
        pairs = sorted(self.check.confusion, key=lambda pair: pair[0] == pair[1])
        names = list(dict.fromkeys(name for pair in pairs for name in pair if name))
        return [*sorted(names[:_MOST_ON_AN_AXIS]), None]

    def confusion_cell(self, expected: str | None, picked: str | None) -> HeatCell:
        if count := self.check.confusion[expected, picked]:
            return HeatCell(str(count), f"heat-3 {'good' if picked == expected else 'poor'}")
        return HeatCell("", "")


def _fingerprint(routed: RoutedPrompt) -> str:
    return f"{crc32(routed.prompt.text.encode()):x}"


class PromptWarnings:
    """Finds the prompts that an edit broke. The page sends back those that passed before."""

    def __init__(self, toolset: ScoredToolset, tool_id: str, passed: str) -> None:
        if tool_id not in toolset.positions:
            raise NotFound(NO_SUCH_TOOL)
        name, before = toolset.entries[toolset.positions[tool_id]].name, {*passed.split()}
        self.check = toolset.wording_check
        wrong = [each for each in self.check.routed if each.is_wrong]
        not_right = (each for each in self.check.routed if not each.is_right)
        self.lost = [each for each in not_right if _fingerprint(each) in before]
        self.failing = [
            each
            for each in wrong
            if name in (each.prompt.expect, each.picked) and _fingerprint(each) not in before
        ]
        self.passed = " ".join(before | {_fingerprint(r) for r in self.check.routed if r.is_right})


class HeatMap:
    """The tools that the rule `overlapping-tools` reports, and the others that read most alike."""

    def __init__(self, toolset: ScoredToolset) -> None:
        catalog = toolset.report.context
        summaries = catalog.for_model.tools
        entries = [toolset.entries[position] for position in catalog.model_positions]
        found = rival_pairs(catalog.for_model)
        pairs = {pair: rivalry for a, b, rivalry in found for pair in ((a, b), (b, a))}
        listed = [pair for pair in sorted(pairs) if pair[0] < pair[1]]
        self.rivals = [(entries[a], entries[b], pairs[a, b].value) for a, b in listed[:_MOST_PAIRS]]
        self.more_rivals = len(listed) - len(self.rivals)
        wordings = [summary.term_set for summary in summaries]
        alike = overlap.most_alike(wordings, _MOST_ON_AN_AXIS)
        shown = list(dict.fromkeys(chain(*listed, alike)))[:_MOST_ON_AN_AXIS]
        self.hidden = len(wordings) - len(shown)
        self.tools = [entries[position] for position in shown]
        self.cells = [
            [
                _overlap_cell(overlap.similarity(wordings[a], wordings[b]), (a, b) in pairs)
                for b in shown
            ]
            for a in shown
        ]


def _overlap_cell(share: float, is_rival: bool) -> HeatCell:
    if is_rival:
        return HeatCell(str(round(share * 100)), "heat-4 poor")
    level = ceil(share * 4) if share >= 0.1 else 0
    return HeatCell(str(round(share * 100) or ""), f"heat-{level} notable")
