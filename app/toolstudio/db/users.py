"""Queries on users."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from toolstudio.db.statements import RecordQuery, select_fields
from toolstudio.db.tables.people import UserRow
from toolstudio.errors import NotFound
from toolstudio.i18n.message import Message

# Held by every change to people and to their ways of signing in.
LOCK = "people"


class StoredUser(NamedTuple):
    """A user's row at one moment."""

    id: str
    name: str
    handle: str | None
    is_admin: bool
    password_hash: str | None


_STORED = RecordQuery(
    StoredUser, select_fields(UserRow, StoredUser._fields).where(col(UserRow.id) == bindparam("id"))
)


def handle_of(name: str) -> str:
    return unicodedata.normalize("NFKC", name.strip()).casefold()


def get(session: Session, user_id: str) -> UserRow:
    row = session.get(UserRow, user_id)
    if row is None or row.handle is None:
        raise NotFound(Message("There is no such person. They may have been removed."))
    return row


def stored(session: Session, user_id: str | None) -> StoredUser | None:
    return _STORED.first(session, id=user_id)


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
