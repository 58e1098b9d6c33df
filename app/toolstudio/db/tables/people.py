"""Who may sign in, and with what."""

from datetime import datetime

from sqlmodel import Field, SQLModel, String

from toolstudio.db.enums import CredentialKind, TokenScope
from toolstudio.db.tables.columns import joined, now
from toolstudio.design.naming import new_id


class UserRow(SQLModel, table=True):
    __tablename__ = "user"

    id: str = Field(default_factory=new_id, primary_key=True)
    name: str
    # The case-folded name. It is None for a removed user, whose row stays for the history.
    handle: str | None = Field(unique=True)
    is_admin: bool = False
    password_hash: str | None = None
    created_at: datetime = Field(default_factory=now)


class CredentialRow(SQLModel, table=True):
    __tablename__ = "credential"

    id: str = Field(default_factory=new_id, primary_key=True)
    # The secret itself is shown once, and never stored.
    digest: str = Field(unique=True)
    kind: CredentialKind = Field(sa_type=String)
    # For an invite, who made it. For the first start, nobody yet.
    user_id: str | None = Field(foreign_key="user.id", index=True)
    toolset_id: str | None = Field(None, foreign_key="toolset.id", ondelete="CASCADE")
    scope: TokenScope | None = Field(None, sa_type=String)
    label: str = ""
    # A session that began with a link may set a password without knowing the old one.
    is_from_link: bool = False
    created_at: datetime = Field(default_factory=now)
    expires_at: datetime | None = None

    user: UserRow | None = joined()


class IdentityRow(SQLModel, table=True):
    """Someone's account at an OpenID Connect provider.

    The row stays when it is unlinked or its user is removed. Otherwise its owner would be a
    stranger again, whom an allowed domain lets in.
    """

    __tablename__ = "identity"

    issuer: str = Field(primary_key=True)
    subject: str = Field(primary_key=True)
    user_id: str = Field(foreign_key="user.id", index=True)
    label: str
    is_linked: bool = True

    user: UserRow = joined()
