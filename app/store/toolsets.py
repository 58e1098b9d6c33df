"""Queries on toolsets."""

from sqlmodel import Session, col, func, select

from app.spec.design import Header, new_id
from app.spec.errors import NotFound
from app.spec.jsontext import compact, parse
from app.spec.message import Message
from app.store.tables import ToolRow, ToolsetRow, now


def header_of(row: ToolsetRow) -> Header:
    return Header(parse(row.header))


def get(session: Session, toolset_id: str, *, deleted: bool = False) -> ToolsetRow:
    row = session.get(ToolsetRow, toolset_id)
    if row is None or (row.deleted_at and not deleted):
        raise NotFound(Message("There is no such toolset. It may have been deleted."))
    return row


def all_with_tool_counts(session: Session) -> list[tuple[ToolsetRow, int]]:
    """The most recently changed first, deleted ones included."""
    is_its_tool = (col(ToolRow.toolset_id) == ToolsetRow.id) & col(ToolRow.deleted_at).is_(None)
    count = select(func.count()).where(is_its_tool).scalar_subquery()
    return list(session.exec(select(ToolsetRow, count).order_by(col(ToolsetRow.updated_at).desc())))


def add(session: Session, header: Header) -> ToolsetRow:
    row = ToolsetRow(id=new_id(), header=compact(header.fields))
    session.add(row)
    session.flush()
    return row


def save_header(row: ToolsetRow, header: Header) -> None:
    row.header = compact(header.fields)
    touch(row)


def touch(row: ToolsetRow) -> None:
    row.updated_at = now()
