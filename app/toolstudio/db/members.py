"""Queries on who belongs to a toolset."""

from collections.abc import Sequence

from sqlmodel import Session, col, delete, select

from toolstudio.db import users
from toolstudio.db.enums import Role
from toolstudio.db.tables.drafts import MemberRow, ToolsetRow
from toolstudio.db.tables.people import UserRow


def of_toolset(session: Session, toolset_id: str) -> list[MemberRow]:
    rows = session.exec(select(MemberRow).where(MemberRow.toolset_id == toolset_id))
    return sorted(rows, key=lambda row: row.user.handle or "")


def editor_ids(session: Session, toolset_id: str) -> set[str]:
    """The members who may edit, which includes the owners."""
    return {row.user_id for row in of_toolset(session, toolset_id) if row.role != Role.REVIEWER}


def audience(session: Session, toolset_id: str, is_open_to_team: bool) -> Sequence[UserRow]:
    """Everyone who can see the toolset."""
    if is_open_to_team:
        return users.everyone(session)
    return [member.user for member in of_toolset(session, toolset_id)]


def put(session: Session, toolset_id: str, user_id: str, role: Role | None) -> None:
    if role:
        session.merge(MemberRow(toolset_id=toolset_id, user_id=user_id, role=role))
    elif row := session.get(MemberRow, (toolset_id, user_id)):
        session.delete(row)


def remove_everywhere(session: Session, user_id: str) -> None:
    session.exec(delete(MemberRow).where(col(MemberRow.user_id) == user_id))


def adopt_ownerless(session: Session, user_id: str) -> None:
    owned = select(MemberRow.toolset_id).where(MemberRow.role == Role.OWNER)
    for toolset_id in session.exec(select(ToolsetRow.id).where(col(ToolsetRow.id).not_in(owned))):
        put(session, toolset_id, user_id, Role.OWNER)
