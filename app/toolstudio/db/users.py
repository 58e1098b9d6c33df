"""Queries on users."""

import unicodedata
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row, bindparam, inspect
from sqlmodel import Session, col, select

from toolstudio.db.statements import execute
from toolstudio.db.tables.people import UserRow
from toolstudio.errors import NotFound
from toolstudio.i18n.message import Message

# Held by every change to people and to their ways of signing in.
LOCK = "people"
_COLUMNS = select(*inspect(UserRow).columns).where(UserRow.id == bindparam("id"))


def handle_of(name: str) -> str:
    return unicodedata.normalize("NFKC", name.strip()).casefold()


def get(session: Session, user_id: str) -> UserRow:
    row = session.get(UserRow, user_id)
    if row is None or row.handle is None:
        raise NotFound(Message("There is no such person. They may have been removed."))
    return row


def columns_of(session: Session, user_id: str | None) -> Row[Any] | None:
    return execute(session, _COLUMNS, {"id": user_id}).first()


def named(session: Session, name: str) -> UserRow | None:
    return session.exec(select(UserRow).where(UserRow.handle == handle_of(name))).first()


def everyone(session: Session) -> Sequence[UserRow]:
    query = select(UserRow).where(col(UserRow.handle).is_not(None))
    # Databases differ in how they sort text.
    return sorted(session.exec(query), key=lambda row: row.handle or "")


def admins(session: Session) -> list[UserRow]:
    """The earliest first."""
    return sorted((row for row in everyone(session) if row.is_admin), key=lambda r: r.created_at)


def add(session: Session, name: str, is_admin: bool) -> UserRow:
    row = UserRow(name=name, handle=handle_of(name), is_admin=is_admin)
    session.add(row)
    session.flush()
    return row
