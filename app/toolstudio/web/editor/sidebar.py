"""The list of tools beside the editor."""

from functools import cache, cached_property
from hashlib import blake2b
from typing import NamedTuple

from toolstudio.schema.json_values import compact
from toolstudio.services.toolsets.scoring import ScoredToolset
from toolstudio.web import urls
from toolstudio.web.components.scores import band
from toolstudio.web.urls import EditorTab


class ShownScore(NamedTuple):
    text: str
    band: str


class SidebarTool(NamedTuple):
    name: str
    url: str
    score: ShownScore
    is_current: bool


class Sidebar:
    def __init__(self, toolset: ScoredToolset, open_id: str, tab: EditorTab) -> None:
        self._toolset, self._open_id, self._tab = toolset, open_id, tab
        self._scores = [_shown(score and round(score, 1)) for score in toolset.report.tool_scores]

    @property
    def tools(self) -> list[SidebarTool]:
        return [
            SidebarTool(
                name, urls.editor(self._toolset.id, id_, self._tab), score, id_ == self._open_id
            )
            for (id_, name, _), score in zip(self._toolset.entries, self._scores, strict=True)
        ]

    @property
    def scores(self) -> str:
        """For `static/editor/surroundings.js`. Many saves change a score, and few the list."""
        return ",".join(map(" ".join, self._scores))

    @cached_property
    def hash(self) -> str:
        """Of its tools without their scores. A save resends the list only if this has changed."""
        listed = [f"{id_} {name}" for id_, name, _ in self._toolset.entries]
        return blake2b(compact([self._tab, listed]).encode(), digest_size=8).hexdigest()


@cache
def _shown(score: float | None) -> ShownScore:
    return ShownScore("–", "muted") if score is None else ShownScore(f"{score:.1f}", band(score))
