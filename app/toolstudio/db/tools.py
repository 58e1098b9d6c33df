"""Queries on the tools of a toolset."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, literal_column, true
from sqlmodel import Session, String, cast, col, func, insert, or_, select, update

from toolstudio.db.statements import RecordQuery, Statement, select_fields
from toolstudio.db.tables.drafts import ToolRow
from toolstudio.db.tables.history import VersionRow
from toolstudio.design import limits
from toolstudio.design.notes import ToolNotes
from toolstudio.design.serialized import SerializedTool
from toolstudio.design.tool import Tool
from toolstudio.errors import BadInput, NotFound
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import compact

NO_SUCH_TOOL = Message("There is no such tool. It may have been moved or deleted.")


class ToolEntry(NamedTuple):
    """A tool without its documents."""

    id: str
    name: str
    digest: str


class StoredTool(NamedTuple):
    """A tool's row at one moment."""

    id: str
    name: str
    digest: str
    definition: str
    notes: str
    position: int
    deleted_at: datetime | None
    unparsed: str | None
    unparsed_base: str | None


def tool_of(row: StoredTool | VersionRow | SerializedTool) -> Tool:
    # What is stored has passed the strict reader already.
    return Tool(json.loads(row.definition), ToolNotes(json.loads(row.notes)), row.id)


def _not_deleted(toolset_id: Any) -> Any:
    return (col(ToolRow.toolset_id) == toolset_id) & col(ToolRow.deleted_at).is_(None)


_IS_LIVING = _not_deleted(bindparam("toolset"))
_IS_THE_TOOL = col(ToolRow.toolset_id) == bindparam("toolset"), col(ToolRow.id) == bindparam("tool")
_ENTRIES = RecordQuery(
    ToolEntry, select_fields(ToolRow, ToolEntry._fields).where(_IS_LIVING).order_by("position")
)
_VERSION = col(ToolRow.id) + "." + cast(ToolRow.position, String) + "." + col(ToolRow.digest)
_SPACE: Any = literal_column("' '")
_VERSIONS = Statement(select(func.aggregate_strings(_VERSION, _SPACE)).where(_IS_LIVING))
_STORED = select_fields(ToolRow, StoredTool._fields)
_LIVING = _STORED.where(_IS_LIVING).order_by("position")
_ROW = RecordQuery(StoredTool, _STORED.where(*_IS_THE_TOOL))
_NAMED = RecordQuery(StoredTool, _LIVING.where(col(ToolRow.name) == bindparam("name")))
_UPDATE = update(ToolRow).where(*_IS_THE_TOOL)
_CONTENT = ("name", "digest", "definition", "notes")
_REPLACE = Statement(_UPDATE.values({column: bindparam(column) for column in _CONTENT}))


def get(session: Session, toolset_id: str, tool_id: str, *, deleted: bool = False) -> StoredTool:
    row = _ROW.first(session, toolset=toolset_id, tool=tool_id)
    if row is None or (row.deleted_at and not deleted):
        raise NotFound(NO_SUCH_TOOL)
    return row


def entries(session: Session, toolset_id: str) -> list[ToolEntry]:
    return _ENTRIES.all(session, toolset=toolset_id)


def versions(session: Session, toolset_id: str) -> list[str]:
    """Each tool's `id.position.digest`, in no promised order. It is far quicker than `entries`."""
    [[joined]] = _VERSIONS.run(session, toolset=toolset_id)
    return joined.split() if joined else []


def rows(
    session: Session, toolset_id: str, only: Collection[str] | None = None
) -> list[StoredTool]:
    return _where(session, toolset_id, true() if only is None else col(ToolRow.id).in_(only))


def named(session: Session, toolset_id: str, name: str) -> list[StoredTool]:
    return _NAMED.all(session, toolset=toolset_id, name=name)


def _where(session: Session, toolset_id: str, condition: ColumnElement[bool]) -> list[StoredTool]:
    found = session.connection().execute(_LIVING.where(condition), {"toolset": toolset_id})
    return list(map(StoredTool._make, found.all()))


def change(session: Session, toolset_id: str, fields: Mapping[str, Mapping[str, object]]) -> None:
    """`fields` holds the new values of the same columns for each tool, by its id."""
    if fields:
        values = [{"toolset": toolset_id, "tool": id_, **new} for id_, new in fields.items()]
        session.connection().execute(_UPDATE, values)


def replace(session: Session, toolset_id: str, tool: SerializedTool) -> None:
    _REPLACE.run(session, toolset=toolset_id, tool=tool.id, **tool._asdict())


def containing(session: Session, toolset_id: str, text: str) -> Iterator[Tool]:
    """Yields the living tools that have `text` anywhere in their definition or their notes."""
    stored = compact(text)[1:-1]
    has_text = or_(
        *(
            col(each).contains(stored, autoescape=True)
            for each in (ToolRow.definition, ToolRow.notes)
        )
    )
    return map(tool_of, _where(session, toolset_id, has_text))


def selected(session: Session, toolset_id: str, ids: Collection[str]) -> list[StoredTool]:
    found = rows(session, toolset_id, ids)
    if len(found) < len(set(ids)):
        raise BadInput(Message("One of the selected tools has been moved or deleted."))
    return found


def deleted_entries(session: Session, toolset_id: str) -> list[ToolEntry]:
    query = (
        select(ToolRow.id, ToolRow.name, ToolRow.digest)
        .where(ToolRow.toolset_id == toolset_id, col(ToolRow.deleted_at).is_not(None))
        .order_by(col(ToolRow.deleted_at).desc())
    )
    return list(map(ToolEntry._make, session.exec(query)))


def all_names(session: Session) -> Sequence[tuple[str, str]]:
    """The toolset's id and the name of every tool that is not deleted."""
    query = select(ToolRow.toolset_id, ToolRow.name).where(col(ToolRow.deleted_at).is_(None))
    return session.exec(query).all()


def check_room(session: Session, toolset_id: str, more: int) -> None:
    limits.check_tool_count(
        session.exec(select(func.count()).where(_not_deleted(toolset_id))).one() + more
    )


def append(session: Session, toolset_id: str, tools: Sequence[SerializedTool]) -> None:
    check_room(session, toolset_id, len(tools))
    last = select(func.max(ToolRow.position)).where(ToolRow.toolset_id == toolset_id)
    start = (session.exec(last).one() or 0) + 1
    added = [
        {"toolset_id": toolset_id, "position": position} | tool._asdict()
        for position, tool in enumerate(tools, start)
    ]
    session.connection().execute(insert(ToolRow), added)


def arrange(session: Session, toolset_id: str, tool_ids: Iterable[str]) -> None:
    """Puts the tools in this order. Deleted tools keep their positions."""
    taken = select(ToolRow.position).where(_not_deleted(toolset_id)).order_by("position")
    places = zip(tool_ids, session.exec(taken), strict=True)
    change(session, toolset_id, {tool_id: {"position": at} for tool_id, at in places})
