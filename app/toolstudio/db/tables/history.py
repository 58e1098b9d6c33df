"""A revision holds only what changed in it. The rest is as an earlier revision left it."""

from datetime import datetime

from sqlmodel import Field, SQLModel

from toolstudio.db.tables.columns import joined, now, part_of
from toolstudio.db.tables.people import UserRow


class RevisionRow(SQLModel, table=True):
    __tablename__ = "revision"

    toolset_id: str = part_of("toolset", primary_key=True)
    number: int = Field(primary_key=True)
    started_at: datetime = Field(default_factory=now)
    # Edits gather in the latest revision until it is sealed. No other revision ever changes.
    is_sealed: bool = False
    restored_from: int | None = None
    header: str | None = None
    # The ids of the tools in their order, separated by spaces. None means that they did not change.
    tool_ids: str | None = None
    # As JSON, where each thread that a bulk edit moved stood before, so that an undo can return it.
    moved_threads: str | None = None


class VersionRow(SQLModel, table=True):
    """A tool as one revision left it."""

    __tablename__ = "version"

    toolset_id: str = part_of("toolset", primary_key=True)
    id: str = Field(primary_key=True)
    revision: int = Field(primary_key=True)
    name: str
    digest: str
    definition: str
    notes: str


class ContributionRow(SQLModel, table=True):
    """When one of a revision's authors last added to it."""

    __tablename__ = "contribution"

    toolset_id: str = part_of("toolset", primary_key=True)
    author_id: str = Field(primary_key=True, foreign_key="user.id")
    revision: int = Field(primary_key=True)
    at: datetime = Field(default_factory=now)

    author: UserRow = joined()
