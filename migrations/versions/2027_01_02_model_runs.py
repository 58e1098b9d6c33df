"""Runs of the golden prompts against a model."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    toolset = sa.ForeignKey("toolset.id", ondelete="CASCADE")
    op.create_table(
        "run",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("toolset_id", sa.String, toolset, nullable=False, index=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("model", sa.String, nullable=False),
        sa.Column("prompt_count", sa.Integer, nullable=False),
        sa.Column("state", sa.String, nullable=False),
        sa.Column("author_id", sa.String, sa.ForeignKey("user.id"), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "answer",
        sa.Column(
            "run_id", sa.String, sa.ForeignKey("run.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("content", sa.String, nullable=False),
    )
