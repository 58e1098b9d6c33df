"""When a review was last proposed, and the notices that reviews leave in inboxes."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("review", sa.Column("proposed_at", sa.DateTime))
    op.execute("UPDATE review SET proposed_at = created_at")
    with op.batch_alter_table("review") as review:
        review.alter_column("proposed_at", nullable=False)
    op.create_table(
        "review_notice",
        sa.Column("user_id", sa.String, sa.ForeignKey("user.id"), primary_key=True),
        sa.Column(
            "review_id",
            sa.String,
            sa.ForeignKey("review.id", ondelete="CASCADE"),
            primary_key=True,
            index=True,
        ),
        sa.Column("event", sa.String, nullable=False),
        sa.Column("sender_id", sa.String, sa.ForeignKey("user.id"), nullable=False),
        sa.Column("text", sa.String, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
    )
