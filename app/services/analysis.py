"""A stored toolset's report. Only the tools whose content changed are analysed again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from threading import Condition, Lock

from cachetools import LRUCache, cached
from sqlmodel import Session

from app.routing.check import WordingCheck
from app.routing.reading import Reading
from app.rubric.analysis import ToolAnalysis, analyse_tool
from app.rubric.report import Report
from app.rubric.subject import Setting
from app.services.access import Access
from app.spec.design import Design, Header, Tool
from app.spec.limits import MAX_TOOLS
from app.spec.packed import PackedTool, pack_tool
from app.spec.prompts import prompts_of
from app.store import revisions, tools, toolsets
from app.store.tables.drafts import ToolRow, ToolsetRow
from app.store.tables.history import VersionRow

_analyses: LRUCache[tuple[str, str], ToolAnalysis] = LRUCache(3 * MAX_TOOLS)
_lock = Lock()


@dataclass(frozen=True)
class Scored:
    id: str
    header: Header
    entries: list[tools.Entry]
    report: Report

    @cached_property
    def positions(self) -> dict[str, int]:
        return {entry.id: index for index, entry in enumerate(self.entries)}

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(entry.name for entry in self.entries)

    @property
    def readings(self) -> list[Reading]:
        return [analysis.profile.reading for analysis in self.report.analyses]

    @cached_property
    def wording_check(self) -> WordingCheck:
        return WordingCheck(self.readings, prompts_of(self.header))


def _scored(
    toolset_id: str,
    header: Header,
    entries: list[tools.Entry],
    load: Callable[[list[str]], Sequence[ToolRow | VersionRow | PackedTool]],
) -> Scored:
    setting = Setting.of(header)
    # Text keeps its hash, which matters over a thousand look-ups.
    key = repr(setting)
    with _lock:
        known = {entry.id: _analyses.get((entry.digest, key)) for entry in entries}
    unknown = [tool_id for tool_id, analysis in known.items() if analysis is None]
    for row in load(unknown) if unknown else ():
        known[row.id] = analysis = analyse_tool(tools.tool_of(row), setting)
        with _lock:
            _analyses[row.digest, key] = analysis
    report = Report(header, [analysis for analysis in known.values() if analysis])
    return Scored(toolset_id, header, entries, report)


def scored_draft(session: Session, toolset_id: str) -> Scored:
    header = toolsets.header_of(toolsets.get(session, toolset_id))
    entries = tools.entries(session, toolset_id)
    return _scored(toolset_id, header, entries, partial(tools.rows, session, toolset_id))


def scored_revision(session: Session, toolset_id: str, number: int) -> Scored:
    """Revision 0 is the nothing that came before the first."""
    load = partial(revisions.versions, session, toolset_id, number)
    if number == 0:
        return _scored(toolset_id, Header(), [], load)
    header = revisions.header(session, toolset_id, number)
    return _scored(toolset_id, header, revisions.entries(session, toolset_id, number), load)


def scored_design(toolset_id: str, design: Design) -> Scored:
    """One that is not stored, such as what an import would make."""
    rows = {tool.id: pack_tool(tool) for tool in design.tools}
    entries = [tools.Entry(row.id, row.name, row.digest) for row in rows.values()]
    return _scored(toolset_id, design.header, entries, lambda ids: [rows[id_] for id_ in ids])


@dataclass(frozen=True)
class OpenTool:
    toolset: Scored
    tool: Tool
    # The JSON view's text while it does not parse, and the text that it started from.
    unparsed: str | None
    unparsed_base: str | None

    @property
    def position(self) -> int:
        return self.toolset.positions[self.tool.id]


@cached(LRUCache(8), key=lambda _, row: (row.id, row.stamp), condition=Condition())
def _committed(session: Session, row: ToolsetRow) -> Scored:
    """Not for a transaction that writes, where one stamp stands for several states."""
    return scored_draft(session, row.id)


def open_toolset(access: Access) -> Scored:
    with access.database.reading() as session:
        return _committed(session, toolsets.get(session, access.id))


def open_tool(access: Access, tool_id: str) -> OpenTool:
    with access.database.reading() as session:
        toolset = _committed(session, toolsets.get(session, access.id))
        row = tools.get(session, access.id, tool_id)
        return OpenTool(toolset, tools.tool_of(row), row.unparsed, row.unparsed_base)
