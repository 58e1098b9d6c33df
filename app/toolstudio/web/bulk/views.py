"""What the preview of a bulk edit shows."""

from collections.abc import Iterator
from functools import cached_property

from toolstudio.analysis.diff import renames
from toolstudio.analysis.diff.change import Change
from toolstudio.analysis.diff.text import line_changes
from toolstudio.bulk.edit import CommentPlace
from toolstudio.clients.client import Severity
from toolstudio.design.tool import document_pointer
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.schema import pointers
from toolstudio.schema.json_values import same
from toolstudio.services.review.comparison import RevisionComparison
from toolstudio.services.toolsets.bulk_edits import BulkPreview

# The changes to a hundred tools are mostly alike, and nobody reads them all.
_MOST_DIFFS = 40
# Scoring more changed tools takes a while, so the changes are shown first and the figures follow.
_MOST_SCORED_AT_ONCE = 200


def _place(change: Change) -> CommentPlace:
    return change.tool_id or "", document_pointer(change.pointer)


class PreviewView:
    def __init__(self, preview: BulkPreview, may_defer: bool = False) -> None:
        self._preview, self.fingerprint = preview, preview.fingerprint
        self.title, self.cautions = preview.result.title, preview.result.cautions
        self.summary = preview.result.summary
        self._old, self._new = ({t.id: t for t in it.tools} for it in preview.designs)
        self.tool_ids = [tool_id for tool_id in self._new | self._old if self._differs(tool_id)]
        self.hidden_count = max(len(self.tool_ids) - _MOST_DIFFS, 0)
        self.is_empty = not self.tool_ids and preview.old == preview.result.design
        self.defers_impact = may_defer and len(self.tool_ids) > _MOST_SCORED_AT_ONCE

    def _differs(self, tool_id: str) -> bool:
        old, new = self._old.get(tool_id), self._new.get(tool_id)
        return old is not new and not (old and new and same(old.document, new.document))

    @property
    def comparison(self) -> RevisionComparison:
        return self._preview.comparison

    @cached_property
    def breakages(self) -> list[Message]:
        """What breaks callers, and the errors that are new. Each stands once, with its tools."""
        notices, comparison = Notices(), self.comparison
        breaking = [change for change in comparison.changes if change.impact.breaks]
        removed = (_place(it) for it in breaking if it.kind.endswith("field-removed"))
        renamed = {place: now for place in removed if (now := self._renamed(place))}
        new_places = set(renamed.values())
        for change in breaking:
            if change.kind.endswith("field-removed") and _place(change) in renamed:
                name = pointers.last_key(renamed[_place(change)][1])
                notices.add(renames.renamed(change, name), change.tool or "")
            elif not (change.kind.endswith("field-added") and _place(change) in new_places):
                notices.add(change.message, change.tool or "")
        names = {entry.id: entry.name for entry in comparison.new.entries}
        for owner, findings in comparison.new_findings.items():
            for finding in (each for each in findings if each.severity is Severity.ERROR):
                notices.add(finding.message, names.get(owner, ""))
        return notices.messages(most_places=4)

    def _renamed(self, place: CommentPlace) -> CommentPlace | None:
        """A comparison finds only the plain renames, but the edit knows all that it made."""
        owner, pointer = self._preview.result.follow_comment(place) or place
        holder, name = pointers.parent(pointer), pointers.last_key(pointer)
        is_field = owner == place[0] and pointers.last_key(holder) == "properties"
        return (owner, pointer) if is_field and name != pointers.last_key(place[1]) else None

    @property
    def diffs(self) -> Iterator[tuple[str, list[str]]]:
        """Yields each changed tool's name with its lines. The settings come last, with no name."""
        for tool_id in self.tool_ids[:_MOST_DIFFS]:
            old, new = self._old.get(tool_id), self._new.get(tool_id)
            name = next(tool.name or "#" for tool in (new, old) if tool)
            yield name, line_changes(old and old.document, new and new.document)
        before, after = (design.settings.stored for design in self._preview.designs)
        if before != after:
            yield "", line_changes(before, after)
