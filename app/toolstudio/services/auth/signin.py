"""Signing in with a password, a link, an invite or the provider. Each gives a session's secret."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlmodel import Session

from toolstudio.db import credentials, identities, members, toolsets, users
from toolstudio.db.database import Database
from toolstudio.db.enums import CredentialKind, Role
from toolstudio.db.tables.people import CredentialRow, UserRow
from toolstudio.db.toolsets import Membership
from toolstudio.errors import BadInput, Forbidden, NotFound
from toolstudio.i18n.message import Message
from toolstudio.services.auth import accounts, passwords, throttle
from toolstudio.services.auth.identity import Identity
from toolstudio.services.auth.oidc_settings import OidcSettings
from toolstudio.services.auth.records import Credential, User

_LINK_USED_OR_EXPIRED = Message("This link has been used, or has expired. Ask for a new one.")
_UNLINKED = Message(
    "{label} was unlinked from its account. Sign in with your password, and link it again."
)


@dataclass(frozen=True)
class Visitor:
    address: str
    # The browser's description of itself, by which its owner can tell their sessions apart.
    agent: str


class Requester(NamedTuple):
    credential: Credential | None
    # In the toolset that they ask about, if there is one.
    membership: Membership | None = None


def identify(
    database: Database, kinds: list[CredentialKind], secret: str, toolset_id: str = ""
) -> Requester:
    with database.reading() as session:
        if (row := credentials.stored(session, kinds, secret)) is None:
            return Requester(None)
        credential = Credential.held_by(users.stored(session, row.user_id), row)
        found = (
            toolsets.membership(session, toolset_id, row.user_id)
            if toolset_id and row.user_id
            else None
        )
        return Requester(credential, found)


def start_link(database: Database) -> str | None:
    """A sign-in link's secret for whoever starts the server, until an admin has another way in."""
    with database.writing(users.LOCK) as session:
        credentials.revoke(session, [CredentialKind.START])
        admins = users.admins(session)
        has_identity = identities.any_linked(session, [admin.id for admin in admins])
        if has_identity or any(admin.password_hash for admin in admins):
            return None
        return credentials.issue(session, CredentialKind.START, admins[0].id if admins else None)


def personal_link(database: Database, user: User) -> str:
    with database.writing(users.LOCK) as session:
        credentials.revoke(session, [CredentialKind.LINK], user.id)
        return credentials.issue(session, CredentialKind.LINK, user.id)


def preview(database: Database, kind: CredentialKind, secret: str) -> Credential:
    """Looking at a link does not use it up, since chat programs look at every link."""
    with database.reading() as session:
        return Credential.of(_valid_link(session, kind, secret))


def _valid_link(session: Session, kind: CredentialKind, secret: str) -> CredentialRow:
    if link := credentials.find(session, [kind], secret):
        return link
    if not secret:
        raise NotFound(Message("This link is incomplete. Copy all of it, with the part after `#`."))
    raise NotFound(_LINK_USED_OR_EXPIRED)


def with_link(database: Database, kind: CredentialKind, secret: str, visitor: Visitor) -> str:
    with database.writing(users.LOCK) as session:
        link = _valid_link(session, kind, secret)
        credentials.remove(session, link)
        user = link.user or _first_admin(session)
        return credentials.issue(
            session, CredentialKind.SESSION, user.id, visitor.agent, is_from_link=True
        )


def _first_admin(session: Session) -> UserRow:
    return accounts.add_in(session, accounts.free_name(session, "admin"), is_admin=True)


def with_invite(database: Database, secret: str, name: str, password: str, visitor: Visitor) -> str:
    preview(database, CredentialKind.INVITE, secret)
    password_hash = passwords.hash_password(password)
    with database.writing(users.LOCK) as session:
        invite = _valid_link(session, CredentialKind.INVITE, secret)
        user = accounts.add_in(session, name, is_admin=False)
        user.password_hash = password_hash
        _redeem(session, invite, user)
        return credentials.issue(session, CredentialKind.SESSION, user.id, visitor.agent)


def _redeem(session: Session, invite: CredentialRow, user: UserRow) -> None:
    credentials.remove(session, invite)
    toolset_id = invite.toolset_id or ""
    roles = {member.user_id: member.role for member in members.of_toolset(session, toolset_id)}
    # An invite opens a toolset only while its maker could still share it.
    if roles.get(invite.user_id or "") == Role.OWNER and user.id not in roles:
        members.put(session, toolset_id, user.id, Role.REVIEWER)


def with_identity(
    database: Database, settings: OidcSettings, identity: Identity, secret: str, visitor: Visitor
) -> tuple[str, str | None]:
    """`secret` is that of an invite, if they came with one. Also gives a new account's name."""
    with database.writing(users.LOCK) as session:
        invite = credentials.find(session, [CredentialKind.INVITE], secret)
        known = identities.get(session, identity.issuer, identity.subject)
        if known and known.user.handle:
            if not known.is_linked:
                raise Forbidden(_UNLINKED.with_values({"label": identity.label}))
            user, new_name = known.user, None
        else:
            if secret and not invite:
                raise NotFound(_LINK_USED_OR_EXPIRED)
            if not invite:
                _require_allowed_domain(settings, identity, was_removed=known is not None)
            new_name = accounts.free_name(session, identity.name)
            user = accounts.add_in(session, new_name, is_admin=False)
        identities.put(session, identity.issuer, identity.subject, user.id, identity.label)
        if invite:
            _redeem(session, invite, user)
        return credentials.issue(session, CredentialKind.SESSION, user.id, visitor.agent), new_name


def _require_allowed_domain(settings: OidcSettings, identity: Identity, was_removed: bool) -> None:
    if was_removed:
        reasons = [Message("An admin removed the account that it had.")]
    elif identity.domain in settings.allowed_domains:
        return
    elif settings.allowed_domains and identity.domain is None:
        unverified = Message("{provider} does not vouch for the domain of this address.")
        reasons = [unverified.with_values({"provider": settings.label})]
    else:
        reasons = []
    no_account = Message("{label} has no account here. Ask an admin for an invite link.")
    raise Forbidden(no_account.with_values({"label": identity.label}), reasons)


def with_password(database: Database, name: str, password: str, visitor: Visitor) -> str:
    with database.reading() as session:
        user = users.named(session, name)
    wrong = BadInput(Message("The name or the password is wrong."))
    if not _verify_password(database, name, user, password, visitor) or user is None:
        raise wrong
    with database.writing(users.LOCK) as session:
        # It may have been changed while this one was being checked.
        if users.get(session, user.id).password_hash != user.password_hash:
            raise wrong
        return credentials.issue(session, CredentialKind.SESSION, user.id, visitor.agent)


def _verify_password(
    database: Database, name: str, user: UserRow | None, password: str, visitor: Visitor
) -> bool:
    throttle.count_guess(database, name, visitor.address)
    if is_right := passwords.matches(password, user.password_hash if user else None):
        throttle.forgive(database, name, visitor.address)
    return is_right


def needs_old_password(user: User, sign_in: Credential) -> bool:
    return user.has_password and not sign_in.is_from_link


def check_password(
    database: Database, user: User, sign_in: Credential, password: str, visitor: Visitor
) -> None:
    """Before a change to how the user signs in, which an unattended browser must not allow."""
    if not needs_old_password(user, sign_in):
        return
    with database.reading() as session:
        row = users.get(session, user.id)
    if not _verify_password(database, user.name, row, password, visitor):
        raise BadInput(Message("The current password is wrong."))


def set_password(database: Database, user: User, password: str, visitor: Visitor) -> str:
    """Every other way that the user is signed in ends. Their API tokens stay."""
    password_hash = passwords.hash_password(password)
    throttle.unblock(database, user.name)
    with database.writing(users.LOCK) as session:
        users.get(session, user.id).password_hash = password_hash
        ways_in = [CredentialKind.SESSION, CredentialKind.LINK, CredentialKind.START]
        credentials.revoke(session, [*ways_in, CredentialKind.PERMIT], user.id)
        return credentials.issue(session, CredentialKind.SESSION, user.id, visitor.agent)
