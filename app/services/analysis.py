"""A stored toolset's report. Only the tools whose content changed are analysed again."""

from dataclasses import dataclass
from functools import cached_property
from threading import Lock

from cachetools import LRUCache
from sqlmodel import Session

from app.rubric.analysis import ToolAnalysis, analyse_tool
from app.rubric.report import Report
from app.spec.design import Header, Tool
from app.spec.limits import MAX_TOOLS
from app.store import tools, toolsets
from app.store.database import Database

_analyses: LRUCache[tuple[str, tuple[str, ...]], ToolAnalysis] = LRUCache(3 * MAX_TOOLS)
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


def _scored(session: Session, toolset_id: str) -> Scored:
    header = toolsets.header_of(toolsets.get(session, toolset_id))
    entries, clients = tools.entries(session, toolset_id), header.clients
    with _lock:
        known = {entry.id: _analyses.get((entry.digest, clients)) for entry in entries}
    unknown = [tool_id for tool_id, analysis in known.items() if analysis is None]
    for row in tools.rows(session, toolset_id, unknown) if unknown else ():
        known[row.id] = analysis = analyse_tool(tools.tool_of(row), clients)
        with _lock:
            _analyses[row.digest, clients] = analysis
    report = Report(header, [analysis for analysis in known.values() if analysis])
    return Scored(toolset_id, header, entries, report)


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


def open_toolset(database: Database, toolset_id: str) -> Scored:
    with database.reading() as session:
        return _scored(session, toolset_id)


def open_tool(database: Database, toolset_id: str, tool_id: str) -> OpenTool:
    with database.reading() as session:
        toolset, row = _scored(session, toolset_id), tools.get(session, toolset_id, tool_id)
        return OpenTool(toolset, tools.tool_of(row), row.unparsed, row.unparsed_base)
