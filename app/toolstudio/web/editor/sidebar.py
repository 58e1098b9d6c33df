"""The list of tools beside the editor."""

from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

from toolstudio.schema.json_values import compact
from toolstudio.services.toolsets.scoring import ScoredToolset
from toolstudio.web import urls
from toolstudio.web.components.scores import band
from toolstudio.web.urls import EditorTab


class SidebarTool(NamedTuple):
    name: str
    url: str
    score: float | None
    band: str
    is_current: bool


class Sidebar:
    def __init__(self, toolset: ScoredToolset, open_id: str, tab: EditorTab) -> None:
        self._toolset, self._open_id, self._tab = toolset, open_id, tab
        self._scores = [score and round(score, 1) for score in toolset.report.tool_scores]

    @property
    def tools(self) -> list[SidebarTool]:
        return [
            SidebarTool(
                name,
                urls.editor(self._toolset.id, id_, self._tab),
                score,
                "muted" if score is None else band(score),
                id_ == self._open_id,
            )
            for (id_, name, _), score in zip(self._toolset.entries, self._scores, strict=True)
        ]

    @cached_property
    def hash(self) -> str:
        """Of what it shows, so that a save resends it only if it has changed."""
        shown = [(entry.id, entry.name) for entry in self._toolset.entries], self._scores
        return blake2b(compact([self._tab, shown]).encode(), digest_size=8).hexdigest()
