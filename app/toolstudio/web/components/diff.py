"""A comparison as a page of cards, one for each tool, with its comments beside its changes."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from toolstudio.analysis.diff.change import Change, Impact
from toolstudio.analysis.diff.text import line_changes, word_changes
from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.rule import Finding
from toolstudio.analysis.selection.wording_check import RoutedPrompt
from toolstudio.clients.client import Severity
from toolstudio.design.edits import TOOLSET
from toolstudio.design.tool import Tool, document_pointer
from toolstudio.services.review.comments import Thread
from toolstudio.services.review.comparison import ChangedPart, RevisionComparison
from toolstudio.web.components.pagination import PageLink, page_links

PAGE_SIZE, _MOST_UNFOLDED = 25, 5


@dataclass
class Card:
    part: ChangedPart
    comparison: RevisionComparison
    # The threads that have not yet been shown beside a change or a field.
    threads: list[Thread]
    # Among many, a new tool that nobody has commented on shows only its description at first.
    is_folded: bool

    def anchor(self, change: Change) -> str:
        is_whole = self.part.owner == TOOLSET or not change.pointer
        return change.pointer if is_whole else document_pointer(change.pointer)

    def take_threads(self, pointer: str) -> list[Thread]:
        """Removes and returns a field's threads, so that each shows only once on the card."""
        taken = [thread for thread in self.threads if thread.target.pointer == pointer]
        self.threads = [thread for thread in self.threads if thread.target.pointer != pointer]
        return taken

    @cached_property
    def added(self) -> ToolContext | None:
        """A new tool has nothing to be compared with, so it is shown whole."""
        old, new = self.part.old, self.part.new
        return ToolContext(Tool.from_document(new)) if new and old is None else None

    @property
    def tool_to_restore(self) -> str | None:
        """The older side may be another tool, whose name this one has taken."""
        owner = self.part.owner
        if owner in self.comparison.old.positions:
            return owner if owner in self.comparison.old_tools else None
        predecessor = self.comparison.predecessors.get(owner)
        return predecessor.id if predecessor else None

    @property
    def hides_details(self) -> bool:
        tool = self.added
        if tool is None or not self.is_folded:
            return False
        return bool(tool.input.fields or tool.output.fields or tool.contract.errors)

    @property
    def opens_findings(self) -> bool:
        return self.findings[0].severity != Severity.HINT and not self.added

    @property
    def lines(self) -> list[str]:
        return line_changes(self.part.old, self.part.new)

    @property
    def findings(self) -> list[Finding]:
        return self.comparison.new_findings.get(self.part.owner, [])

    @property
    def scores(self) -> list[float]:
        """The tool's score before and after. A new or deleted tool has only one."""
        owner, sides = self.part.owner, (self.comparison.old, self.comparison.new)
        scores = (s.report.tool_scores[s.positions[owner]] for s in sides if owner in s.positions)
        return [score for score in scores if score is not None]


@dataclass(frozen=True)
class DiffView:
    comparison: RevisionComparison
    # Comments are about the draft, so this is None unless the newer side is the draft.
    threads: list[Thread] | None
    skip: int
    # Where to post to bring back the older side. It is None where restoring is not offered.
    restore_url: str | None = None

    @property
    def page_links(self) -> list[PageLink]:
        sides = {"old": self.comparison.old_number, "new": self.comparison.new_number}
        return page_links(len(self.parts), PAGE_SIZE, self.skip, sides)

    @cached_property
    def changed_prompts(self) -> list[RoutedPrompt]:
        won, lost = self.comparison.prompts_won_and_lost
        return lost + won

    @property
    def counts(self) -> Counter[Impact]:
        return Counter(change.impact for change in self.comparison.changes)

    @cached_property
    def parts(self) -> list[ChangedPart]:
        """The changed tools, then unchanged ones that have a new finding or an open thread."""
        changed, new = self.comparison.parts, self.comparison.new
        discussed = [t.target.owner for t in self.threads or () if not t.is_resolved]
        names = {TOOLSET: ""} | {entry.id: entry.name for entry in new.entries}
        others = {*discussed, *self.comparison.new_findings} - {part.owner for part in changed}
        return changed + [
            ChangedPart(id_, names[id_], [], {}, {}) for id_ in names if id_ in others
        ]

    @property
    def cards(self) -> list[Card]:
        by_owner = defaultdict(list)
        for thread in self.threads or ():
            by_owner[thread.target.owner].append(thread)
        shown = self.parts[self.skip : self.skip + PAGE_SIZE]
        new_tools = [part for part in self.parts if part.owner != TOOLSET and part.old is None]
        are_many = len(new_tools) > _MOST_UNFOLDED
        return [
            Card(part, self.comparison, by_owner[part.owner], are_many and not by_owner[part.owner])
            for part in shown
        ]


def word_segments(old: str, new: str) -> Iterator[tuple[str, str]]:
    """Splits a word diff so that the spaces before a changed word are not marked as changed."""
    for change, text in word_changes(old, new):
        marked = text.lstrip(" ") or text
        yield "", text.removesuffix(marked)
        yield change, marked
