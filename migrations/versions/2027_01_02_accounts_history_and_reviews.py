"""Accounts, members, history, comments, reviews and releases."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _column(name: str, kind: Any = sa.String, *keys: Any, **options: Any) -> sa.Column[Any]:
    options.setdefault("nullable", False)
    return sa.Column(name, kind, *keys, **options)


def _moment(name: str, **options: Any) -> sa.Column[Any]:
    return _column(name, sa.DateTime(timezone=True), **options)


def _part_of(table: str, **options: Any) -> sa.Column[Any]:
    key = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return _column(f"{table}_id", sa.String, key, **options)


def _user(name: str, **options: Any) -> sa.Column[Any]:
    return _column(name, sa.String, sa.ForeignKey("user.id"), **options)


def upgrade() -> None:
    _people()
    _history()
    _comments()
    _reviews()


def _people() -> None:
    op.create_table(
        "user",
        _column("id", primary_key=True),
        _column("name"),
        _column("handle", nullable=True, unique=True),
        _column("is_admin", sa.Boolean),
        _column("password_hash", nullable=True),
        _moment("created_at"),
    )
    op.create_table(
        "credential",
        _column("id", primary_key=True),
        _column("digest", unique=True),
        _column("kind"),
        _user("user_id", nullable=True, index=True),
        _part_of("toolset", nullable=True),
        _column("label"),
        _column("is_from_link", sa.Boolean),
        _moment("created_at"),
        _moment("expires_at", nullable=True),
    )
    op.create_table(
        "member",
        _part_of("toolset", primary_key=True),
        _user("user_id", primary_key=True),
        _column("role"),
    )
    for column in (
        _column("stamp", server_default=""),
        _column("is_open_to_team", sa.Boolean, server_default=sa.false()),
        _column("approvals_needed", sa.Integer, nullable=True),
        _column("min_score", sa.Float, server_default="0"),
    ):
        op.add_column("toolset", column)


def _history() -> None:
    op.create_table(
        "revision",
        _part_of("toolset", primary_key=True),
        _column("number", sa.Integer, primary_key=True),
        _moment("started_at"),
        _column("is_sealed", sa.Boolean),
        _column("restored_from", sa.Integer, nullable=True),
        _column("header", nullable=True),
        _column("tool_ids", nullable=True),
    )
    op.create_table(
        "version",
        _part_of("toolset", primary_key=True),
        _column("id", primary_key=True),
        _column("revision", sa.Integer, primary_key=True),
        *map(_column, ["name", "digest", "definition", "notes"]),
    )
    op.create_table(
        "contribution",
        _part_of("toolset", primary_key=True),
        _user("author_id", primary_key=True),
        _column("revision", sa.Integer, primary_key=True),
        _moment("at"),
    )
    # What is stored already becomes its toolset's first revision.
    op.execute(
        "INSERT INTO version SELECT toolset_id, id, 1, name, digest, definition, notes FROM tool"
    )
    op.execute(
        """INSERT INTO revision SELECT id, 1, updated_at, TRUE, NULL, header, (
            SELECT coalesce(group_concat(id, ' '), '') FROM (
                SELECT id FROM tool WHERE toolset_id = toolset.id AND deleted_at IS NULL
                ORDER BY position
            )
        ) FROM toolset"""
    )


def _comments() -> None:
    op.create_table(
        "thread",
        _column("id", primary_key=True),
        _part_of("toolset", index=True),
        *map(_column, ["owner", "pointer", "seen"]),
        _moment("created_at"),
        _column("is_resolved", sa.Boolean),
    )
    op.create_table(
        "comment",
        _column("id", primary_key=True),
        _part_of("thread", index=True),
        _user("author_id"),
        _moment("created_at"),
        _column("is_edited", sa.Boolean),
        _column("body"),
        _column("suggestion", nullable=True),
        _column("replaces"),
        _column("is_applied", sa.Boolean),
    )
    op.create_table(
        "notice",
        _user("user_id", primary_key=True),
        _part_of("comment", primary_key=True, index=True),
        _column("is_mention", sa.Boolean),
    )


def _reviews() -> None:
    op.create_table(
        "review",
        _column("id", primary_key=True),
        _part_of("toolset", index=True),
        _user("proposer_id"),
        _column("summary"),
        _column("revision", sa.Integer),
        _moment("created_at"),
        _column("closed_on", sa.Integer, nullable=True),
    )
    op.create_table(
        "review_request", _part_of("review", primary_key=True), _user("user_id", primary_key=True)
    )
    op.create_table(
        "decision",
        _column("id", primary_key=True),
        _part_of("review", index=True),
        _user("reviewer_id"),
        _column("revision", sa.Integer),
        _column("approves", sa.Boolean),
        _column("remark"),
        _moment("created_at"),
    )
    op.create_table(
        "release",
        _part_of("toolset", primary_key=True),
        _column("version", primary_key=True),
        _column("revision", sa.Integer),
        _user("author_id"),
        _part_of("review", nullable=True),
        _moment("created_at"),
        _column("approvers"),
        _column("score", sa.Float),
        _column("notes"),
    )
