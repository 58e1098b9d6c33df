"""What the preview of a bulk edit shows."""

from collections.abc import Iterator
from functools import cached_property

from toolstudio.analysis.diff.text import line_changes
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.services.toolsets.bulk_edits import BulkPreview

# The changes to a hundred tools are mostly alike, and nobody reads them all.
_MOST_DIFFS = 40


class PreviewView:
    def __init__(self, preview: BulkPreview) -> None:
        self.comparison, self.fingerprint = preview.comparison, preview.fingerprint
        self.title, self.cautions = preview.result.title, preview.result.cautions
        self.summary = preview.result.summary
        self.tool_ids = list(self.comparison.new_tools | self.comparison.old_tools)
        self.hidden_count = max(len(self.tool_ids) - _MOST_DIFFS, 0)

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
        comparison = self.comparison
        if comparison.old.settings != comparison.new.settings:
            yield "", line_changes(comparison.old.settings.stored, comparison.new.settings.stored)
        for tool_id in self.tool_ids[:_MOST_DIFFS]:
            old, new = comparison.old_tools.get(tool_id), comparison.new_tools.get(tool_id)
            name = next(tool.name or "#" for tool in (new, old) if tool)
            yield name, line_changes(old and old.document, new and new.document)
