"""Adding, renaming and removing people, and their API tokens."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import Session

from toolstudio.db import credentials, members, users
from toolstudio.db.database import Database
from toolstudio.db.tables.people import CredentialKind, CredentialRow, UserRow
from toolstudio.errors import BadInput, Forbidden, NotFound
from toolstudio.i18n.message import Message

# No spaces, so that a name can follow an @.
NAME = re.compile(r"\w(?:[\w.-]{0,30}\w)?")


def add_in(session: Session, name: str, is_admin: bool) -> UserRow:
    user = UserRow(name="", handle=None, is_admin=is_admin)
    _give_name(session, user, name)
    session.add(user)
    session.flush()
    if is_admin:
        members.adopt_ownerless(session, user.id)
    return user


def _give_name(session: Session, user: UserRow, name: str) -> None:
    name = unicodedata.normalize("NFKC", name.strip())
    if not NAME.fullmatch(name):
        raise BadInput(
            Message(
                "A name has up to 32 letters or digits, in any script. "
                "It may have `.`, `-` or `_` inside, but no spaces."
            )
        )
    if (holder := users.named(session, name)) and holder.id != user.id:
        raise BadInput(Message("Someone is already called `{name}`.", name=holder.name))
    user.name, user.handle = name, users.handle_of(name)


def add(database: Database, name: str, is_admin: bool = False) -> UserRow:
    with database.writing() as session:
        return add_in(session, name, is_admin)


def named(database: Database, name: str) -> UserRow:
    with database.reading() as session:
        if user := users.named(session, name):
            return user
    raise NotFound(Message("Nobody is called `{name}`.", name=name))


def rename(database: Database, user: UserRow, name: str) -> None:
    with database.writing() as session:
        _give_name(session, users.get(session, user.id), name)


def add_token(database: Database, user: UserRow, label: str) -> str:
    with database.writing() as session:
        return credentials.issue(session, CredentialKind.TOKEN, user.id, label.strip())


def credentials_of(
    database: Database, user: UserRow, kind: CredentialKind
) -> Sequence[CredentialRow]:
    with database.reading() as session:
        return credentials.listed(session, kind, user.id)


def revoke(database: Database, user: UserRow, credential_id: str) -> None:
    """One of the user's own, or for an admin, anyone's invite."""
    with database.writing() as session:
        row = session.get(CredentialRow, credential_id)
        if not row or not (
            row.user_id == user.id or (row.kind == CredentialKind.INVITE and user.is_admin)
        ):
            raise NotFound(Message("That has already been revoked."))
        session.delete(row)


def require_admin(user: UserRow) -> None:
    if not user.is_admin:
        raise Forbidden(Message("Only an admin can do that."))


@dataclass(frozen=True)
class People:
    users: Sequence[UserRow]
    invites: Sequence[CredentialRow]


def people(database: Database) -> People:
    with database.reading() as session:
        return People(users.everyone(session), credentials.listed(session, CredentialKind.INVITE))


def invite(database: Database, admin: UserRow, label: str, toolset_id: str | None = None) -> str:
    """With a toolset, which the admin must own, the colleague joins as its reviewer."""
    with database.writing() as session:
        return credentials.issue(
            session, CredentialKind.INVITE, admin.id, label.strip(), toolset_id=toolset_id
        )


def set_admin(database: Database, admin: UserRow, user_id: str, is_admin: bool) -> None:
    with database.writing() as session:
        _colleague(session, admin, user_id).is_admin = is_admin
        if not is_admin:
            credentials.revoke(session, [CredentialKind.INVITE], user_id)


def remove(database: Database, admin: UserRow, user_id: str) -> None:
    """What they wrote keeps their name. Toolsets that they alone owned pass to the admin."""
    with database.writing() as session:
        user = _colleague(session, admin, user_id)
        user.handle = user.password_hash = None
        credentials.revoke(session, list(CredentialKind), user.id)
        members.remove_everywhere(session, user.id)
        members.adopt_ownerless(session, admin.id)


def _colleague(session: Session, admin: UserRow, user_id: str) -> UserRow:
    # Read again under the lock, so that two admins cannot remove each other at once.
    require_admin(users.get(session, admin.id))
    if user_id == admin.id:
        raise BadInput(Message("Another admin has to do that, so that one always remains."))
    return users.get(session, user_id)
