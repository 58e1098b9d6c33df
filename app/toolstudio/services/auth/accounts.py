"""Adding, renaming and removing people, and their API tokens."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Session

from toolstudio.db import credentials, members, users
from toolstudio.db.database import Database
from toolstudio.db.enums import CredentialKind, Role
from toolstudio.db.tables.people import UserRow
from toolstudio.design.naming import unused_name
from toolstudio.errors import BadInput, Forbidden, NotFound
from toolstudio.i18n.message import Message
from toolstudio.services.auth.access import grant
from toolstudio.services.auth.records import Credential, User
from toolstudio.services.auth.token_limits import TokenLimits
from toolstudio.services.idempotency import idempotent

# No spaces, so that a name can follow an @.
NAME = re.compile(r"\w(?:[\w.-]{0,30}\w)?")
_MOST_DAYS = 3_650


def add_in(session: Session, name: str, is_admin: bool) -> UserRow:
    user = users.add(session, _available_name(session, name), is_admin)
    if is_admin:
        members.adopt_ownerless(session, user.id)
    return user


def free_name(session: Session, name: str) -> str:
    """`name`, with a number after it if someone has it already."""
    handle, taken = users.handle_of(name), {str(user.handle) for user in users.everyone(session)}
    return name + unused_name(handle, taken).removeprefix(handle)


def _available_name(session: Session, name: str, user_id: str | None = None) -> str:
    """Normalises `name`, and refuses it if it is malformed or another user has it."""
    name = unicodedata.normalize("NFKC", name.strip())
    if not NAME.fullmatch(name):
        raise BadInput(
            Message(
                "A name has up to 32 letters or digits, in any script. "
                "It may have `.`, `-` or `_` inside, but no spaces."
            )
        )
    if (holder := users.named(session, name)) and holder.id != user_id:
        raise BadInput(Message("Someone is already called `{name}`.", name=holder.name))
    return name


def add(database: Database, name: str, is_admin: bool = False) -> User:
    with database.writing(users.LOCK) as session:
        return User.of(add_in(session, name, is_admin))


def named(database: Database, name: str) -> User:
    with database.reading() as session:
        if user := users.named(session, name):
            return User.of(user)
    raise NotFound(Message("Nobody is called `{name}`.", name=name))


def rename(database: Database, user: User, name: str) -> None:
    with database.writing(users.LOCK) as session:
        row = users.get(session, user.id)
        row.name = _available_name(session, name, row.id)
        row.handle = users.handle_of(row.name)


@idempotent
def add_token(
    database: Database,
    user: User,
    label: str,
    limits: TokenLimits | None = None,
    days: int | None = None,
) -> str:
    """Without `days`, it lasts until it is revoked."""
    limits = limits or TokenLimits()
    if limits.toolset_id is not None:
        grant(database, user, limits.toolset_id, Role.REVIEWER)
    if days is not None and not 1 <= days <= _MOST_DAYS:
        raise BadInput(Message("A token can last from 1 to {most:,} days.", most=_MOST_DAYS))
    with database.writing(users.LOCK) as session:
        return credentials.issue(
            session,
            CredentialKind.TOKEN,
            users.get(session, user.id).id,
            label.strip(),
            toolset_id=limits.toolset_id,
            scope=limits.scope,
            lifetime=timedelta(days) if days else None,
        )


def credentials_of(database: Database, user: User, kind: CredentialKind) -> list[Credential]:
    with database.reading() as session:
        return [Credential.of(row) for row in credentials.of_kind(session, kind, user.id)]


@idempotent
def revoke(database: Database, user: User, credential_id: str) -> None:
    """Users may revoke their own credentials, and an admin may also revoke anyone's invite."""
    with database.writing(users.LOCK) as session:
        row = credentials.get(session, credential_id)
        if not row or not (
            row.user_id == user.id or (row.kind == CredentialKind.INVITE and user.is_admin)
        ):
            raise NotFound(Message("That has already been revoked."))
        credentials.remove(session, row)


def require_admin(user: User) -> None:
    if not user.is_admin:
        raise Forbidden(Message("Only an admin can do that."))


@contextmanager
def writing_as_admin(database: Database, admin: User) -> Iterator[Session]:
    with database.writing(users.LOCK) as session:
        _recheck_admin(session, admin)
        yield session


def _recheck_admin(session: Session, admin: User) -> None:
    """Read again under the lock, so that two admins cannot remove each other at once."""
    require_admin(User.of(users.get(session, admin.id)))


@dataclass(frozen=True)
class People:
    users: list[User]
    invites: list[Credential]


def people(database: Database) -> People:
    with database.reading() as session:
        invites = credentials.of_kind(session, CredentialKind.INVITE)
        return People([*map(User.of, users.everyone(session))], [*map(Credential.of, invites)])


@idempotent
def invite(database: Database, admin: User, label: str, toolset_id: str | None = None) -> str:
    """With a toolset, which the admin must own, the colleague joins as its reviewer."""
    with writing_as_admin(database, admin) as session:
        return credentials.issue(
            session, CredentialKind.INVITE, admin.id, label.strip(), toolset_id=toolset_id
        )


def set_admin(database: Database, admin: User, user_id: str, is_admin: bool) -> None:
    with writing_as_admin(database, admin) as session:
        _other_user(session, admin, user_id).is_admin = is_admin
        if not is_admin:
            credentials.revoke(session, [CredentialKind.INVITE], user_id)


@idempotent
def remove(database: Database, admin: User, user_id: str) -> None:
    """What they wrote keeps their name. Toolsets that they alone owned pass to the admin."""
    # This reaches into every toolset, so it takes the lock of the whole studio.
    with database.writing() as session:
        _recheck_admin(session, admin)
        user = _other_user(session, admin, user_id)
        user.handle = user.password_hash = None
        credentials.revoke(session, list(CredentialKind), user.id)
        members.remove_everywhere(session, user.id)
        members.adopt_ownerless(session, admin.id)


def _other_user(session: Session, admin: User, user_id: str) -> UserRow:
    if user_id == admin.id:
        raise BadInput(Message("Another admin has to do that, so that one always remains."))
    return users.get(session, user_id)
