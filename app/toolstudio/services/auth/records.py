"""Users and credentials as other layers see them. Neither holds a password hash or a digest."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from toolstudio.db.credentials import StoredCredential
from toolstudio.db.enums import CredentialKind, TokenScope
from toolstudio.db.tables.people import CredentialRow, UserRow
from toolstudio.db.users import StoredUser
from toolstudio.errors import Forbidden
from toolstudio.i18n.message import Message
from toolstudio.services.auth.token_limits import TokenLimits

NEEDS_BROWSER = Message("An API token cannot do that. Sign in with a browser.")


@dataclass(frozen=True)
class User:
    id: str
    name: str
    is_admin: bool
    has_password: bool
    is_removed: bool
    # The label of the token that acts for them. None if they act in person.
    agent: str | None = field(default=None, compare=False)
    limits: TokenLimits = field(default=TokenLimits(), compare=False)

    def require_in_person(self) -> None:
        """For decisions, such as an approval, which count because a person made them."""
        if self.agent is not None:
            raise Forbidden(NEEDS_BROWSER)

    @property
    def label(self) -> Message:
        """The name to show beside past work. Someone else may now have a removed person's name."""
        wording = Message("{name} (removed)") if self.is_removed else Message("{name}")
        name = wording.with_values({"name": self.name})
        return name if self.agent is None else Message("{name}’s agent", name=name)

    @classmethod
    def of(cls, row: UserRow | StoredUser) -> "User":
        return cls(row.id, row.name, row.is_admin, bool(row.password_hash), row.handle is None)


@dataclass(frozen=True)
class Credential:
    """A browser session, a token, an invite or a sign-in link."""

    id: str
    kind: CredentialKind
    label: str
    # For an invite, this is who made it. The start link of a new studio has no user yet.
    user: User | None
    toolset_id: str | None
    scope: TokenScope | None
    is_from_link: bool
    created_at: datetime
    expires_at: datetime | None

    @classmethod
    def of(cls, row: CredentialRow) -> "Credential":
        return cls.held_by(row.user, row)

    @classmethod
    def held_by(
        cls, user: UserRow | StoredUser | None, row: CredentialRow | StoredCredential
    ) -> "Credential":
        return cls(
            id=row.id,
            kind=row.kind,
            label=row.label,
            user=_bearer(User.of(user), row) if user else None,
            toolset_id=row.toolset_id,
            scope=row.scope and TokenScope(row.scope),
            is_from_link=row.is_from_link,
            created_at=row.created_at,
            expires_at=row.expires_at,
        )


def _bearer(user: User, row: CredentialRow | StoredCredential) -> User:
    if row.kind not in (CredentialKind.TOKEN, CredentialKind.MOCK):
        return user
    scope = TokenScope.READ if row.kind == CredentialKind.MOCK else row.scope
    return replace(user, agent=row.label, limits=TokenLimits(scope, row.toolset_id))
