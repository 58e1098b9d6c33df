"""Sign-ins, API tokens and links. Each is a random secret, of which only a digest is stored."""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any, NamedTuple

from sqlalchemy import bindparam
from sqlmodel import Session, col, delete, func, select

from toolstudio.db.enums import CredentialKind, TokenScope
from toolstudio.db.statements import RecordQuery, select_fields
from toolstudio.db.tables.columns import now
from toolstudio.db.tables.people import CredentialRow

# How long someone may spend at the OpenID Connect provider.
TRIP_LIFETIME = timedelta(minutes=20)
LIFETIMES = {
    CredentialKind.SESSION: timedelta(days=30),
    CredentialKind.INVITE: timedelta(days=7),
    CredentialKind.LINK: timedelta(days=1),
    CredentialKind.START: timedelta(days=1),
    CredentialKind.PERMIT: TRIP_LIFETIME,
}


def _digest(secret: str) -> str:
    # Unlike a password, 256 random bits need no slow hash.
    return sha256(secret.encode()).hexdigest()


def _has_expired() -> Any:
    return func.coalesce(col(CredentialRow.expires_at) <= now(), False)


def issue(
    session: Session,
    kind: CredentialKind,
    user_id: str | None,
    label: str = "",
    *,
    is_from_link: bool = False,
    toolset_id: str | None = None,
    scope: TokenScope | None = None,
    lifetime: timedelta | None = None,
) -> str:
    """Returns the secret. The prefix lets a scanner recognise one that has leaked."""
    session.exec(delete(CredentialRow).where(_has_expired()))
    lifetime = lifetime or LIFETIMES.get(kind)
    secret = f"tst_{secrets.token_hex(32)}"
    session.add(
        CredentialRow(
            digest=_digest(secret),
            kind=kind,
            user_id=user_id,
            toolset_id=toolset_id,
            scope=scope,
            label=label[:200],
            is_from_link=is_from_link,
            expires_at=now() + lifetime if lifetime else None,
        )
    )
    return secret


class StoredCredential(NamedTuple):
    """A credential's row at one moment."""

    id: str
    kind: CredentialKind
    label: str
    user_id: str | None
    toolset_id: str | None
    scope: TokenScope | None
    is_from_link: bool
    created_at: datetime
    expires_at: datetime | None


_STORED = select_fields(CredentialRow, StoredCredential._fields)
_FIND = RecordQuery(
    StoredCredential, _STORED.where(col(CredentialRow.digest) == bindparam("digest"))
)


def stored(session: Session, kinds: list[CredentialKind], secret: str) -> StoredCredential | None:
    """None unless the secret is that of a valid credential of one of these kinds."""
    row = _FIND.first(session, digest=_digest(secret))
    is_valid = row and row.kind in kinds and (row.expires_at is None or row.expires_at > now())
    return row if is_valid else None


def find(session: Session, kinds: list[CredentialKind], secret: str) -> CredentialRow | None:
    """The same as a row of the ORM, for a write."""
    found = stored(session, kinds, secret)
    return get(session, found.id) if found else None


def of_kind(
    session: Session, kind: CredentialKind, user_id: str | None = None
) -> Sequence[CredentialRow]:
    query = select(CredentialRow).where(CredentialRow.kind == kind, ~_has_expired())
    if user_id:
        query = query.where(CredentialRow.user_id == user_id)
    return session.exec(query.order_by(col(CredentialRow.created_at).desc())).all()


def for_mock(session: Session, toolset_id: str) -> Sequence[CredentialRow]:
    query = select(CredentialRow).where(
        CredentialRow.toolset_id == toolset_id, CredentialRow.kind == CredentialKind.MOCK
    )
    return session.exec(query.order_by(col(CredentialRow.created_at).desc())).all()


def revoke(session: Session, kinds: Sequence[CredentialKind], user_id: str | None = None) -> None:
    """Deletes the credentials of these kinds, for one user or, by default, for everyone."""
    statement = delete(CredentialRow).where(col(CredentialRow.kind).in_(kinds))
    session.exec(statement.where(col(CredentialRow.user_id) == user_id) if user_id else statement)


def get(session: Session, credential_id: str) -> CredentialRow | None:
    return session.get(CredentialRow, credential_id)


def remove(session: Session, row: CredentialRow) -> None:
    session.delete(row)
