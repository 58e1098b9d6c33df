"""A stored toolset's report. Only the tools whose content changed are analysed again."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from threading import Condition, Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from sqlmodel import Session

from toolstudio.analysis.rubric.options import AnalysisOptions
from toolstudio.analysis.rubric.report import Report
from toolstudio.analysis.rubric.tool_analysis import EditedTool, analyse_edit
from toolstudio.analysis.selection.search_index import IndexedTool
from toolstudio.analysis.selection.wording_check import WordingCheck
from toolstudio.analysis.work_list import WorkItem, open_findings, work_list
from toolstudio.db import revisions, tools, toolsets
from toolstudio.db.database import Database
from toolstudio.db.tables.history import VersionRow
from toolstudio.db.tools import StoredTool
from toolstudio.db.toolsets import ToolsetSnapshot
from toolstudio.design.limits import MAX_TOOLS
from toolstudio.design.references.mentions import StaleMention
from toolstudio.design.serialized import SerializedTool, serialize_tool
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.errors import Unavailable
from toolstudio.services.auth.access import Access
from toolstudio.services.toolsets.analysis_cache import analyses_by_digest

# As many as a team may be typing in at once.
_FEW_TOOLS = 30


@dataclass(frozen=True)
class ScoredToolset:
    id: str
    settings: ToolsetSettings
    entries: list[tools.ToolEntry]
    # Of each tool among the entries, by its id.
    positions: dict[str, int]
    report: Report
    # The tools that were edited last, by their ids.
    edited: dict[str, EditedTool] = field(default_factory=dict)

    def with_edited(self, rows: Sequence[StoredTool]) -> "ScoredToolset":
        """These analyses are kept out of the cache, which each keystroke would otherwise add to."""
        options, edited = AnalysisOptions.of(self.settings), dict(self.edited)
        entries, analyses = list(self.entries), list(self.report.analyses)
        for row in rows:
            edited[row.id] = analyse_edit(tools.tool_of(row), options, edited.pop(row.id, None))
            entries[self.positions[row.id]] = tools.ToolEntry(row.id, row.name, row.digest)
            analyses[self.positions[row.id]] = edited[row.id].analysis
        report = Report(self.settings, analyses, self.report)
        latest = dict([*edited.items()][-_FEW_TOOLS:])
        return ScoredToolset(self.id, self.settings, entries, self.positions, report, latest)

    @property
    def names(self) -> frozenset[str]:
        return self.report.context.names

    @property
    def design(self) -> Design:
        """It shares its JSON with the cached analyses, so it must not be changed in place."""
        tools = (analysis.summary.references.tool for analysis in self.report.analyses)
        pairs = zip(tools, self.entries, strict=True)
        return Design(self.settings, [Tool(it.definition, it.notes, at.id) for it, at in pairs])

    @property
    def search_index(self) -> list[IndexedTool]:
        return [tool.indexed for tool in self.report.context.for_model.tools]

    @property
    def stale_mentions(self) -> list[StaleMention]:
        return self.report.context.stale_mentions

    @cached_property
    def work_list(self) -> list[WorkItem]:
        return work_list(self.report, open_findings(self.report))

    @cached_property
    def wording_check(self) -> WordingCheck:
        return WordingCheck(self.search_index, self.settings.prompts)


def _score(
    toolset_id: str,
    settings: ToolsetSettings,
    entries: list[tools.ToolEntry],
    load: Callable[[list[str]], Sequence[StoredTool | VersionRow | SerializedTool]],
) -> ScoredToolset:
    def load_tools(positions: list[int]) -> list[Tool]:
        rows = {row.id: row for row in load([entries[at].id for at in positions])}
        return [tools.tool_of(rows[entries[at].id]) for at in positions]

    digests = [entry.digest for entry in entries]
    report = Report(settings, analyses_by_digest(digests, AnalysisOptions.of(settings), load_tools))
    positions = {entry.id: index for index, entry in enumerate(entries)}
    return ScoredToolset(toolset_id, settings, entries, positions, report)


def score_draft(session: Session, toolset_id: str) -> ScoredToolset:
    settings = toolsets.settings_of(toolsets.get(session, toolset_id))
    entries = tools.entries(session, toolset_id)
    return _score(toolset_id, settings, entries, partial(tools.rows, session, toolset_id))


def score_revision(session: Session, toolset_id: str, number: int) -> ScoredToolset:
    """Revision 0 is the nothing that came before the first."""
    load = partial(revisions.versions, session, toolset_id, number)
    if number == 0:
        return _score(toolset_id, ToolsetSettings(), [], load)
    settings = revisions.settings(session, toolset_id, number)
    return _score(toolset_id, settings, revisions.entries(session, toolset_id, number), load)


def score_design(toolset_id: str, design: Design) -> ScoredToolset:
    """One that is not stored, such as what an import would make."""
    rows = {tool.id: serialize_tool(tool) for tool in design.tools}
    entries = [tools.ToolEntry(row.id, row.name, row.digest) for row in rows.values()]
    return _score(toolset_id, design.settings, entries, lambda ids: [rows[id_] for id_ in ids])


@dataclass(frozen=True)
class OpenTool:
    toolset: ScoredToolset
    tool: Tool
    # The JSON view's text while it does not parse, and the text that it started from.
    unparsed: str | None
    unparsed_base: str | None

    @property
    def position(self) -> int:
        return self.toolset.positions[self.tool.id]


class _ScoredDraft(NamedTuple):
    snapshot: ToolsetSnapshot
    # What `tools.versions` gave.
    versions: Sequence[str]
    toolset: ScoredToolset


# The state of each toolset that was scored last, by its id.
_latest: LRUCache[str, _ScoredDraft] = LRUCache(2 * MAX_TOOLS, lambda it: len(it.versions) + 1)
_latest_lock = Lock()


# The condition makes requests for the same version wait for the first, rather than all score it.
@cached(
    LRUCache(1),
    key=lambda _, snapshot: (snapshot.id, snapshot.draft_version),
    condition=Condition(),
)
def _score_committed(session: Session, snapshot: ToolsetSnapshot) -> ScoredToolset:
    """Not for a transaction that writes, where one draft version stands for several states."""
    with _latest_lock:
        earlier = _latest.get(snapshot.id)
    if earlier and earlier.snapshot.draft_version == snapshot.draft_version:
        return earlier.toolset
    versions = tools.versions(session, snapshot.id)
    scored = earlier and _rescore(session, snapshot, versions, earlier)
    scored = scored or score_draft(session, snapshot.id)
    with _latest_lock:
        _latest[snapshot.id] = _ScoredDraft(snapshot, versions, scored)
    return scored


def _rescore(
    session: Session, snapshot: ToolsetSnapshot, versions: Sequence[str], earlier: _ScoredDraft
) -> ScoredToolset | None:
    """For what typing does, which is to change a few tools in place. None after anything else."""
    if snapshot.header != earlier.snapshot.header or len(versions) != len(earlier.versions):
        return None
    changed = [pair for pair in zip(earlier.versions, versions, strict=True) if pair[0] != pair[1]]
    have_moved = any(old.rpartition(".")[0] != new.rpartition(".")[0] for old, new in changed)
    if have_moved or len(changed) > _FEW_TOOLS:
        return None
    rows = [tools.get(session, snapshot.id, new.partition(".")[0]) for _, new in changed]
    return earlier.toolset.with_edited(rows)


def open_toolset(access: Access) -> ScoredToolset:
    with access.database.reading() as session:
        return _score_committed(session, toolsets.get(session, access.id))


def open_tool(access: Access, tool_id: str) -> OpenTool:
    with access.database.reading() as session:
        toolset = _score_committed(session, toolsets.get(session, access.id))
        row = tools.get(session, access.id, tool_id)
        return OpenTool(toolset, tools.tool_of(row), row.unparsed, row.unparsed_base)


def score_last_edited(database: Database) -> None:
    """For a server that has just started, since that toolset is the likeliest to be opened next."""
    with suppress(Unavailable), database.reading() as session:
        if toolset := toolsets.last_edited(session):
            _score_committed(session, toolset)
