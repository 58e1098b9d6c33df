"""Queries on toolsets."""

from typing import Any, NamedTuple

from sqlalchemy import bindparam
from sqlmodel import Session, case, col, exists, func, select

from toolstudio.db.enums import Role
from toolstudio.db.tables.drafts import MemberRow, ToolRow, ToolsetRow
from toolstudio.db.tables.people import UserRow
from toolstudio.design.settings import ToolsetSettings
from toolstudio.errors import NotFound
from toolstudio.i18n.message import Message
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import compact

# A toolset that the person may not see gets the same message, which hides that it exists.
NO_SUCH_TOOLSET = Message("There is no such toolset, or it is not shared with you.")


def settings_of(row: ToolsetRow) -> ToolsetSettings:
    return ToolsetSettings(parse(row.header))


def get(session: Session, toolset_id: str, *, deleted: bool = False) -> ToolsetRow:
    row = session.get(ToolsetRow, toolset_id)
    if row is None or (row.deleted_at and not deleted):
        raise NotFound(NO_SUCH_TOOLSET)
    return row


class DraftState(NamedTuple):
    id: str
    draft_version: str
    header: str


# Built once, since every edit runs it.
_STATE = select(ToolsetRow.id, ToolsetRow.draft_version, ToolsetRow.header).where(
    ToolsetRow.id == bindparam("id"), col(ToolsetRow.deleted_at).is_(None)
)


def draft_state(session: Session, toolset_id: str) -> DraftState:
    if (found := session.connection().execute(_STATE, {"id": toolset_id}).first()) is None:
        raise NotFound(NO_SUCH_TOOLSET)
    return DraftState._make(found)


def role_of(user_id: Any) -> Any:
    """A column with the user's role in each toolset, which is null where they have none."""
    membership = select(MemberRow.role).where(
        MemberRow.toolset_id == ToolsetRow.id, MemberRow.user_id == user_id
    )
    as_colleague = case((col(ToolsetRow.is_open_to_team), Role.REVIEWER.value))
    return func.coalesce(membership.scalar_subquery(), as_colleague)


def is_readable_by(user_id: str) -> Any:
    return role_of(user_id).is_not(None) & col(ToolsetRow.deleted_at).is_(None)


# Built once, since nearly every request runs it.
_WITH_ROLE = select(ToolsetRow, role_of(bindparam("user"))).where(
    ToolsetRow.id == bindparam("id"),
    # Someone who has been removed is no colleague any more.
    exists().where(col(UserRow.id) == bindparam("user"), col(UserRow.handle).is_not(None)),
)


def with_role(session: Session, toolset_id: str, user_id: str) -> tuple[ToolsetRow, Role]:
    found = session.exec(_WITH_ROLE, params={"id": toolset_id, "user": user_id})
    row, role = found.first() or (None, None)
    if row is None or role is None:
        raise NotFound(NO_SUCH_TOOLSET)
    return row, Role(role)


def can_be_seen_by(session: Session, toolset_id: str, user_id: str) -> bool:
    found = session.exec(_WITH_ROLE, params={"id": toolset_id, "user": user_id})
    return any(role for _, role in found)


def all_for(session: Session, user_id: str) -> list[tuple[ToolsetRow, Role, int]]:
    """The user's toolsets, deleted ones too, with role and tool count, last changed first."""
    is_its_tool = (col(ToolRow.toolset_id) == ToolsetRow.id) & col(ToolRow.deleted_at).is_(None)
    count, role = select(func.count()).where(is_its_tool).scalar_subquery(), role_of(user_id)
    query = select(ToolsetRow, role, count).where(role.is_not(None))
    found = session.exec(query.order_by(col(ToolsetRow.updated_at).desc()))
    return [(row, Role(role), count) for row, role, count in found]


def add(session: Session, settings: ToolsetSettings, owner_id: str) -> ToolsetRow:
    row = ToolsetRow(header=compact(settings.stored))
    session.add(row)
    session.flush()
    session.add(MemberRow(toolset_id=row.id, user_id=owner_id, role=Role.OWNER))
    return row


def erase(session: Session, row: ToolsetRow) -> None:
    """Foreign keys delete its tools, history, comments and reviews along with it."""
    session.delete(row)
