"""Linking an account to its owner's identity at the provider, and unlinking it."""

from toolstudio.db import credentials, identities, users
from toolstudio.db.database import Database
from toolstudio.db.enums import CredentialKind
from toolstudio.errors import BadInput, Conflict, Forbidden
from toolstudio.i18n.message import Message
from toolstudio.services.auth.identity import Identity
from toolstudio.services.auth.oidc_settings import OidcSettings
from toolstudio.services.auth.records import Credential, User


def labels(
    database: Database, settings: OidcSettings | None, user_id: str | None = None
) -> dict[str, str]:
    """What each linked user, or just this one, is called at the provider, by the user's id."""
    if settings is None:
        return {}
    with database.reading() as session:
        rows = identities.linked(session, settings.issuer, user_id)
        return {row.user_id: row.label for row in rows}


def has_way_in(database: Database, settings: OidcSettings | None, user: User) -> bool:
    """Whether they can sign in again without a one-time link."""
    return user.has_password or user.id in labels(database, settings, user.id)


def permit(database: Database, user: User) -> str:
    """A secret that shows, on the way back from the provider, that this user asked to link."""
    with database.writing(users.LOCK) as session:
        return credentials.issue(session, CredentialKind.PERMIT, user.id)


def link(database: Database, sign_in: Credential | None, secret: str, identity: Identity) -> None:
    with database.writing(users.LOCK) as session:
        asked = credentials.find(session, [CredentialKind.PERMIT], secret)
        if not (asked and sign_in and sign_in.user and asked.user_id == sign_in.user.id):
            raise Forbidden(Message("You were signed out meanwhile, so nothing was linked."))
        user_id = sign_in.user.id
        known = identities.get(session, identity.issuer, identity.subject)
        if known and known.is_linked and known.user.handle and known.user_id != user_id:
            raise Conflict(
                Message(
                    "{label} already signs in as `{name}`. "
                    "Unlink it in that account, or ask an admin to remove that account.",
                    label=identity.label,
                    name=known.user.name,
                )
            )
        # Two tabs may each link one. The later takes the place of the earlier.
        for row in identities.linked(session, identity.issuer, user_id):
            row.is_linked = False
        identities.put(session, identity.issuer, identity.subject, user_id, identity.label)
        credentials.remove(session, asked)
        credentials.revoke(session, [CredentialKind.START], user_id)


def unlink(database: Database, settings: OidcSettings, user: User, sign_in: Credential) -> None:
    """The user's other sign-ins end, since the provider may have begun them."""
    with database.writing(users.LOCK) as session:
        for row in identities.linked(session, settings.issuer, user.id):
            if not users.get(session, user.id).password_hash:
                raise BadInput(Message("Set a password first, or you could not sign in again."))
            row.is_linked = False
            for other in credentials.of_kind(session, CredentialKind.SESSION, user.id):
                if other.id != sign_in.id:
                    credentials.remove(session, other)
