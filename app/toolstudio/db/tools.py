"""Queries on the tools of a toolset."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Executable, Select, bindparam
from sqlmodel import Session, String, cast, col, func, insert, or_, select, update

from toolstudio.db.statements import Values, execute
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
_ENTRIES = select(ToolRow.id, ToolRow.name, ToolRow.digest).where(_IS_LIVING).order_by("position")
_VERSION = col(ToolRow.id) + "." + cast(ToolRow.position, String) + "." + col(ToolRow.digest)
_VERSIONS = select(func.aggregate_strings(_VERSION, " ")).where(_IS_LIVING)
_STORED: Select[Any] = Select(*(getattr(ToolRow, name) for name in StoredTool._fields))
_ROW = _STORED.where(*_IS_THE_TOOL)
_ROWS = _STORED.where(_IS_LIVING).order_by("position")
_SOME_ROWS = _ROWS.where(col(ToolRow.id).in_(bindparam("ids", expanding=True)))
_NAMED = _ROWS.where(col(ToolRow.name) == bindparam("name"))
_UPDATE = update(ToolRow).where(*_IS_THE_TOOL)


def get(session: Session, toolset_id: str, tool_id: str, *, deleted: bool = False) -> StoredTool:
    row = execute(session, _ROW, {"toolset": toolset_id, "tool": tool_id}).first()
    if row is None or (row.deleted_at and not deleted):
        raise NotFound(NO_SUCH_TOOL)
    return StoredTool._make(row)


def entries(session: Session, toolset_id: str) -> list[ToolEntry]:
    return list(map(ToolEntry._make, execute(session, _ENTRIES, {"toolset": toolset_id}).all()))


def versions(session: Session, toolset_id: str) -> list[str]:
    """Each tool's `id.position.digest`, in no promised order. It is far quicker than `entries`."""
    return (execute(session, _VERSIONS, {"toolset": toolset_id}).scalar() or "").split()


def rows(
    session: Session, toolset_id: str, only: Collection[str] | None = None
) -> list[StoredTool]:
    if only is None:
        return _stored(session, _ROWS, toolset=toolset_id)
    return _stored(session, _SOME_ROWS, toolset=toolset_id, ids=list(only))


def named(session: Session, toolset_id: str, name: str) -> list[StoredTool]:
    return _stored(session, _NAMED, toolset=toolset_id, name=name)


def _stored(session: Session, query: Executable, **values: object) -> list[StoredTool]:
    return list(map(StoredTool._make, execute(session, query, values).all()))


def change(session: Session, toolset_id: str, fields: Mapping[str, Values]) -> None:
    """`fields` holds the new values of the same columns for each tool, by its id."""
    if fields:
        values = [{"toolset": toolset_id, "tool": id_, **new} for id_, new in fields.items()]
        execute(session, _UPDATE, values)


def replace(session: Session, toolset_id: str, tools: Iterable[SerializedTool]) -> None:
    content = ("name", "digest", "definition", "notes")
    change(session, toolset_id, {it.id: {key: getattr(it, key) for key in content} for it in tools})


def containing(session: Session, toolset_id: str, text: str) -> Iterator[Tool]:
    """Yields the living tools that have `text` anywhere in their definition or their notes."""
    stored = compact(text)[1:-1]
    has_text = or_(
        *(
            col(each).contains(stored, autoescape=True)
            for each in (ToolRow.definition, ToolRow.notes)
        )
    )
    return map(tool_of, _stored(session, _ROWS.where(has_text), toolset=toolset_id))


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
    execute(session, insert(ToolRow), added)


def arrange(session: Session, toolset_id: str, tool_ids: Iterable[str]) -> None:
    """Puts the tools in this order. Deleted tools keep their positions."""
    taken = select(ToolRow.position).where(_not_deleted(toolset_id)).order_by("position")
    places = zip(tool_ids, session.exec(taken), strict=True)
    change(session, toolset_id, {tool_id: {"position": at} for tool_id, at in places})
