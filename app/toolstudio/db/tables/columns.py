"""What several tables have in common."""

from datetime import UTC, datetime
from typing import Any

from sqlmodel import BigInteger, Column, Field, Integer, Relationship


def now() -> datetime:
    return datetime.now(UTC)


def part_of(table: str, *, primary_key: bool = False, index: bool = False) -> Any:
    """A foreign key whose row is deleted along with the row that it points to."""
    return Field(
        foreign_key=f"{table}.id", ondelete="CASCADE", primary_key=primary_key, index=index
    )


def serial_number() -> Any:
    """A primary key that counts up. SQLite counts only in its `INTEGER`, which has 64 bits too."""
    return Field(
        None, sa_column=Column(BigInteger().with_variant(Integer, "sqlite"), primary_key=True)
    )


def joined(foreign_key: str | None = None) -> Any:
    """A related row that is loaded in the same query, so it outlasts the transaction.

    `foreign_key` names the column to follow, where several point to the same table.
    """
    options = {"lazy": "joined", "viewonly": True, "foreign_keys": foreign_key}
    return Relationship(sa_relationship_kwargs=options)
