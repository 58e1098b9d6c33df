"""Users and credentials as other layers see them. Neither holds a password hash or a digest."""

from dataclasses import dataclass
from datetime import datetime

from toolstudio.db.enums import CredentialKind
from toolstudio.db.tables.people import CredentialRow, UserRow
from toolstudio.i18n.message import Message


@dataclass(frozen=True)
class User:
    id: str
    name: str
    is_admin: bool
    has_password: bool
    is_removed: bool

    @property
    def label(self) -> Message:
        """The name to show beside past work. Someone else may now have a removed person's name."""
        wording = Message("{name} (removed)") if self.is_removed else Message("{name}")
        return wording.with_values({"name": self.name})

    @classmethod
    def of(cls, row: UserRow) -> "User":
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
    is_from_link: bool
    created_at: datetime
    expires_at: datetime | None

    @classmethod
    def of(cls, row: CredentialRow) -> "Credential":
        return cls(
            id=row.id,
            kind=row.kind,
            label=row.label,
            user=User.of(row.user) if row.user else None,
            toolset_id=row.toolset_id,
            is_from_link=row.is_from_link,
            created_at=row.created_at,
            expires_at=row.expires_at,
        )
