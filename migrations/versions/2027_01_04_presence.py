"""Who has which tool open."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "presence",
        sa.Column(
            "toolset_id",
            sa.String,
            sa.ForeignKey("toolset.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("user_id", sa.String, sa.ForeignKey("user.id"), primary_key=True),
        sa.Column("tool_id", sa.String, primary_key=True),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
    )
