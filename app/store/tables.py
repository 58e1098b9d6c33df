"""Documents are JSON text rather than JSON columns, which would not keep the order of keys."""

from datetime import UTC, datetime

from sqlmodel import Field, SQLModel


def now() -> datetime:
    return datetime.now(UTC)


class ToolsetRow(SQLModel, table=True):
    __tablename__ = "toolset"

    id: str = Field(primary_key=True)
    header: str
    updated_at: datetime = Field(default_factory=now)
    deleted_at: datetime | None = None


class ToolRow(SQLModel, table=True):
    __tablename__ = "tool"

    toolset_id: str = Field(primary_key=True, foreign_key="toolset.id", ondelete="CASCADE")
    id: str = Field(primary_key=True)
    position: int
    deleted_at: datetime | None = None
    # A copy of the definition's name, for searching.
    name: str
    # Of the definition and the notes. Analyses are cached by it.
    digest: str
    # The long columns come last, so that SQLite need not read past them to list a toolset.
    definition: str
    notes: str
    # Text from the JSON view that does not parse yet, and the definition that it started from.
    unparsed: str | None = None
    unparsed_base: str | None = None
