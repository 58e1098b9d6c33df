"""Toolsets and their tools."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "toolset",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("header", sa.String, nullable=False),
        sa.Column("updated_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("deleted_at", sa.DateTime(timezone=True)),
    )
    op.create_table(
        "tool",
        sa.Column(
            "toolset_id",
            sa.String,
            sa.ForeignKey("toolset.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("deleted_at", sa.DateTime(timezone=True)),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("digest", sa.String, nullable=False),
        sa.Column("definition", sa.String, nullable=False),
        sa.Column("notes", sa.String, nullable=False),
        sa.Column("unparsed", sa.String),
        sa.Column("unparsed_base", sa.String),
    )
