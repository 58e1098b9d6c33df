"""What several tables have in common."""

from datetime import UTC, datetime
from typing import Any

from sqlmodel import Field, Relationship


def now() -> datetime:
    return datetime.now(UTC)


def part_of(table: str, *, primary_key: bool = False, index: bool = False) -> Any:
    """A row that is erased along with the one that it points to."""
    return Field(
        foreign_key=f"{table}.id", ondelete="CASCADE", primary_key=primary_key, index=index
    )


def joined() -> Any:
    """Loaded with its row, since pages read rows after their transaction has ended."""
    return Relationship(sa_relationship_kwargs={"lazy": "joined", "viewonly": True})
