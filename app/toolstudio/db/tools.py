"""Queries on the tools of a toolset."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import bindparam
from sqlmodel import Session, String, cast, col, func, insert, or_, select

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


def tool_of(row: ToolRow | VersionRow | SerializedTool) -> Tool:
    # What is stored has passed the strict reader already.
    return Tool(json.loads(row.definition), ToolNotes(json.loads(row.notes)), row.id)


def _not_deleted(toolset_id: Any) -> Any:
    return (col(ToolRow.toolset_id) == toolset_id) & col(ToolRow.deleted_at).is_(None)


# Built once, since every edit runs them.
_ENTRIES = (
    select(ToolRow.id, ToolRow.name, ToolRow.digest)
    .where(_not_deleted(bindparam("toolset")))
    .order_by("position")
)
_STORED = (
    select(ToolRow.id, ToolRow.name, ToolRow.digest)
    .add_columns(col(ToolRow.definition), col(ToolRow.notes))
    .where(col(ToolRow.toolset_id) == bindparam("toolset"), col(ToolRow.id) == bindparam("id"))
)
_VERSION = col(ToolRow.id) + "." + cast(ToolRow.position, String) + "." + col(ToolRow.digest)
_VERSIONS = select(func.aggregate_strings(_VERSION, " ")).where(_not_deleted(bindparam("toolset")))
_ROWS = select(ToolRow).where(_not_deleted(bindparam("toolset"))).order_by(col(ToolRow.position))
_SOME_ROWS = _ROWS.where(col(ToolRow.id).in_(bindparam("ids", expanding=True)))
_NAMED = _ROWS.where(ToolRow.name == bindparam("name"))


def get(session: Session, toolset_id: str, tool_id: str, *, deleted: bool = False) -> ToolRow:
    row = session.get(ToolRow, (toolset_id, tool_id))
    if row is None or (row.deleted_at and not deleted):
        raise NotFound(NO_SUCH_TOOL)
    return row


def entries(session: Session, toolset_id: str) -> list[ToolEntry]:
    # The connection is quicker than the session for many rows, but does not flush by itself.
    session.flush()
    return list(
        map(ToolEntry._make, session.connection().execute(_ENTRIES, {"toolset": toolset_id}).all())
    )


def versions(session: Session, toolset_id: str) -> list[str]:
    """Each tool's `id.position.digest`, in no promised order. It is far quicker than `entries`."""
    return (session.connection().scalar(_VERSIONS, {"toolset": toolset_id}) or "").split()


def serialized(session: Session, toolset_id: str, tool_id: str) -> SerializedTool:
    found = session.connection().execute(_STORED, {"toolset": toolset_id, "id": tool_id})
    return SerializedTool._make(found.one())


def rows(session: Session, toolset_id: str, only: Collection[str] | None = None) -> list[ToolRow]:
    params = {"toolset": toolset_id, "ids": list(only or ())}
    return list(session.exec(_ROWS if only is None else _SOME_ROWS, params=params))


def named(session: Session, toolset_id: str, name: str) -> Sequence[ToolRow]:
    return session.exec(_NAMED, params={"toolset": toolset_id, "name": name}).all()


def containing(session: Session, toolset_id: str, text: str) -> Iterator[Tool]:
    """Yields the living tools that have `text` anywhere in their definition or their notes."""
    stored = compact(text)[1:-1]
    has_text = or_(
        *(
            col(each).contains(stored, autoescape=True)
            for each in (ToolRow.definition, ToolRow.notes)
        )
    )
    return map(
        tool_of, session.exec(select(ToolRow).where(_not_deleted(toolset_id), has_text)).all()
    )


def selected(session: Session, toolset_id: str, ids: Collection[str]) -> list[ToolRow]:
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
    # A bulk insert is faster than adding row objects, and every other writer is waiting.
    session.connection().execute(insert(ToolRow), added)


def arrange(session: Session, toolset_id: str, tool_ids: Iterable[str]) -> None:
    """Puts the tools in this order. Deleted tools keep their positions."""
    by_id = {row.id: row for row in rows(session, toolset_id)}
    positions = [row.position for row in by_id.values()]
    for tool_id, position in zip(tool_ids, positions, strict=True):
        by_id[tool_id].position = position
