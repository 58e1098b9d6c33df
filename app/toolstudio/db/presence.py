"""Queries on who has which tool open."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam
from sqlmodel import Session, col, delete, select

from toolstudio.db.statements import RecordQuery
from toolstudio.db.tables.people import UserRow
from toolstudio.db.tables.presence import PresenceRow


class Sighting(NamedTuple):
    user_id: str
    user_name: str
    tool_id: str
    seen_at: datetime


_SINCE = RecordQuery(
    Sighting,
    select(PresenceRow.user_id, UserRow.name, PresenceRow.tool_id, PresenceRow.seen_at)
    .join(UserRow)
    .where(PresenceRow.toolset_id == bindparam("toolset"), PresenceRow.seen_at > bindparam("since"))
    .order_by(UserRow.name),
)


def since(session: Session, toolset_id: str, moment: datetime) -> list[Sighting]:
    return _SINCE.all(session, toolset=toolset_id, since=moment)


def put(session: Session, toolset_id: str, user_id: str, tool_id: str) -> None:
    session.merge(PresenceRow(toolset_id=toolset_id, user_id=user_id, tool_id=tool_id))


def clear(session: Session, toolset_id: str, user_id: str) -> None:
    is_theirs = col(PresenceRow.toolset_id) == toolset_id, col(PresenceRow.user_id) == user_id
    session.exec(delete(PresenceRow).where(*is_theirs))
