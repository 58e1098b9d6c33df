"""What several processes must share: background jobs, guessed passwords and the mock's log."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "job",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("arguments", sa.String, nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=False, index=True),
        sa.Column("starts", sa.Integer, nullable=False),
    )
    op.create_table(
        "guess_count",
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("count", sa.Integer, nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False, index=True),
    )
    toolset = sa.ForeignKey("toolset.id", ondelete="CASCADE")
    op.create_table(
        "mock_call",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("toolset_id", sa.String, toolset, nullable=False, index=True),
        sa.Column("content", sa.String, nullable=False),
    )
    # What was running has no job, so nothing would ever end it.
    for table in ("run", "model_draft"):
        op.execute(f"UPDATE {table} SET state = 'interrupted' WHERE state = 'running'")
