"""What the preview of a bulk edit shows."""

from collections.abc import Iterator
from functools import cached_property

from toolstudio.analysis.diff.text import line_changes
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.schema.json_values import same
from toolstudio.services.review.comparison import RevisionComparison
from toolstudio.services.toolsets.bulk_edits import BulkPreview

# The changes to a hundred tools are mostly alike, and nobody reads them all.
_MOST_DIFFS = 40
# Scoring more changed tools takes a while, so the changes are shown first and the figures follow.
_MOST_SCORED_AT_ONCE = 200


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
        for change in (change for change in comparison.changes if change.impact.breaks):
            notices.add(change.message, change.tool or "")
        names = {entry.id: entry.name for entry in comparison.new.entries}
        for owner, findings in comparison.new_findings.items():
            for finding in (each for each in findings if each.severity is Severity.ERROR):
                notices.add(finding.message, names.get(owner, ""))
        return notices.messages(most_places=4)

    @property
    def diffs(self) -> Iterator[tuple[str, list[str]]]:
        """Yields each changed tool's name with its lines. The settings come first, with no name."""
        before, after = (design.settings.stored for design in self._preview.designs)
        if before != after:
            yield "", line_changes(before, after)
        for tool_id in self.tool_ids[:_MOST_DIFFS]:
            old, new = self._old.get(tool_id), self._new.get(tool_id)
            name = next(tool.name or "#" for tool in (new, old) if tool)
            yield name, line_changes(old and old.document, new and new.document)
