"""Toolsets as they are now, and their members."""

from datetime import datetime

from sqlmodel import Field, Index, SQLModel, String

from toolstudio.db.enums import Role
from toolstudio.db.tables.columns import joined, now, part_of
from toolstudio.db.tables.people import UserRow
from toolstudio.design.naming import new_id


class ToolsetRow(SQLModel, table=True):
    __tablename__ = "toolset"

    id: str = Field(default_factory=new_id, primary_key=True)
    # The toolset's settings, as JSON.
    header: str
    updated_at: datetime = Field(default_factory=now)
    deleted_at: datetime | None = None
    # Every change sets a new random value, so this identifies one exact state of the draft.
    draft_version: str = Field(default_factory=new_id, sa_column_kwargs={"name": "stamp"})
    # These three are no part of the design, so no import or restore can reach them.
    is_open_to_team: bool = False
    # None means one approval, or no approval while nobody else can see the toolset.
    approvals_needed: int | None = None
    min_score: float = 0


class ToolRow(SQLModel, table=True):
    __tablename__ = "tool"
    # Every edit lists the toolset's tools, which this answers without reading their documents.
    # PostgreSQL keeps long documents apart anyway, and could not index a very long name.
    __table_args__ = (
        Index(
            "ix_tool_entries", "toolset_id", "deleted_at", "position", "id", "name", "digest"
        ).ddl_if(dialect="sqlite"),
    )

    toolset_id: str = part_of("toolset", primary_key=True)
    id: str = Field(primary_key=True)
    position: int
    deleted_at: datetime | None = None
    # A copy of the definition's name, for searching.
    name: str
    # A hash of the definition and the notes. Analyses are cached by it.
    digest: str
    # The long columns come last, so that SQLite need not read past them to list a toolset.
    definition: str
    notes: str
    # Text from the JSON view that does not parse yet, and the definition that it started from.
    unparsed: str | None = None
    unparsed_base: str | None = None


class MemberRow(SQLModel, table=True):
    __tablename__ = "member"

    toolset_id: str = part_of("toolset", primary_key=True)
    user_id: str = Field(primary_key=True, foreign_key="user.id")
    role: Role = Field(sa_type=String)

    user: UserRow = joined()
