"""Queries on toolsets."""

from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import bindparam
from sqlmodel import Session, case, col, delete, exists, func, select, update

from toolstudio.db.enums import Role
from toolstudio.db.statements import RecordQuery, Statement, select_fields
from toolstudio.db.tables.columns import now
from toolstudio.db.tables.drafts import MemberRow, ToolRow, ToolsetRow
from toolstudio.db.tables.people import UserRow
from toolstudio.design.naming import new_id
from toolstudio.design.settings import ToolsetSettings
from toolstudio.errors import NotFound
from toolstudio.i18n.message import Message
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import compact

# A toolset that the person may not see gets the same message, which hides that it exists.
NO_SUCH_TOOLSET = Message("There is no such toolset, or it is not shared with you.")


class ToolsetSnapshot(NamedTuple):
    """A toolset's own fields at one moment, without its tools."""

    id: str
    draft_version: str
    header: str
    deleted_at: datetime | None
    is_open_to_team: bool
    approvals_needed: int | None
    min_score: float

    @classmethod
    def of(cls, row: ToolsetRow) -> "ToolsetSnapshot":
        return cls._make(getattr(row, name) for name in cls._fields)


_IS_THE_TOOLSET = col(ToolsetRow.id) == bindparam("toolset")
_SNAPSHOT = select_fields(ToolsetRow, ToolsetSnapshot._fields).where(_IS_THE_TOOLSET)
_GET = RecordQuery(ToolsetSnapshot, _SNAPSHOT)
_STAMP = Statement(
    update(ToolsetRow)
    .where(_IS_THE_TOOLSET)
    .values(draft_version=bindparam("version"), updated_at=bindparam("at"))
)


def settings_of(toolset: ToolsetRow | ToolsetSnapshot) -> ToolsetSettings:
    return ToolsetSettings(parse(toolset.header))


def get(session: Session, toolset_id: str, *, deleted: bool = False) -> ToolsetSnapshot:
    row = _GET.first(session, toolset=toolset_id)
    if row is None or (row.deleted_at and not deleted):
        raise NotFound(NO_SUCH_TOOLSET)
    return row


def last_edited(session: Session) -> ToolsetSnapshot | None:
    query = select(ToolsetRow).where(col(ToolsetRow.deleted_at).is_(None))
    row = session.exec(query.order_by(col(ToolsetRow.updated_at).desc()).limit(1)).first()
    return ToolsetSnapshot.of(row) if row else None


def change(session: Session, toolset_id: str, **fields: object) -> None:
    session.exec(update(ToolsetRow).where(col(ToolsetRow.id) == toolset_id).values(**fields))


def start_draft_version(session: Session, toolset_id: str) -> str:
    version = new_id()
    _STAMP.run(session, toolset=toolset_id, version=version, at=now())
    return version


def role_of(user_id: Any) -> Any:
    """A column with the user's role in each toolset, which is null where they have none."""
    membership = select(MemberRow.role).where(
        MemberRow.toolset_id == ToolsetRow.id, MemberRow.user_id == user_id
    )
    as_colleague = case((col(ToolsetRow.is_open_to_team), Role.REVIEWER.value))
    return func.coalesce(membership.scalar_subquery(), as_colleague)


def is_readable_by(user_id: str) -> Any:
    return role_of(user_id).is_not(None) & col(ToolsetRow.deleted_at).is_(None)


_WITH_ROLE = Statement(
    _SNAPSHOT.add_columns(role_of(bindparam("user"))).where(
        # Someone who has been removed is no colleague any more.
        exists().where(col(UserRow.id) == bindparam("user"), col(UserRow.handle).is_not(None))
    )
)


class Membership(NamedTuple):
    toolset: ToolsetSnapshot
    role: Role


def membership(session: Session, toolset_id: str, user_id: str) -> Membership | None:
    """None unless the user may see the toolset, though it may have been deleted."""
    *fields, role = next(iter(_WITH_ROLE.run(session, toolset=toolset_id, user=user_id)), [None])
    return Membership(ToolsetSnapshot._make(fields), Role(role)) if role else None


def all_for(session: Session, user_id: str) -> list[tuple[ToolsetRow, Role, int]]:
    """The user's toolsets, deleted ones too, with role and tool count, last changed first."""
    is_its_tool = (col(ToolRow.toolset_id) == ToolsetRow.id) & col(ToolRow.deleted_at).is_(None)
    count, role = select(func.count()).where(is_its_tool).scalar_subquery(), role_of(user_id)
    query = select(ToolsetRow, role, count).where(role.is_not(None))
    found = session.exec(query.order_by(col(ToolsetRow.updated_at).desc()))
    return [(row, Role(role), count) for row, role, count in found]


def add(session: Session, settings: ToolsetSettings, owner_id: str) -> ToolsetSnapshot:
    row = ToolsetRow(header=compact(settings.stored))
    session.add(row)
    session.flush()
    session.add(MemberRow(toolset_id=row.id, user_id=owner_id, role=Role.OWNER))
    return ToolsetSnapshot.of(row)


def erase(session: Session, toolset_id: str) -> None:
    """Foreign keys delete its tools, history, comments and reviews along with it."""
    session.exec(delete(ToolsetRow).where(col(ToolsetRow.id) == toolset_id))
