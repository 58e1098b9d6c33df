"""Webhooks, their deliveries, and the hosts that they may call."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table("webhook_host", sa.Column("origin", sa.String, primary_key=True))
    toolset = sa.ForeignKey("toolset.id", ondelete="CASCADE")
    op.create_table(
        "webhook",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("toolset_id", sa.String, toolset, nullable=False, index=True),
        sa.Column("author_id", sa.String, sa.ForeignKey("user.id"), nullable=False),
        sa.Column("label", sa.String, nullable=False),
        sa.Column("origin", sa.String, nullable=False),
        sa.Column("encrypted_url", sa.String, nullable=False),
        sa.Column("encrypted_secret", sa.String, nullable=False),
        sa.Column("format", sa.String, nullable=False),
        sa.Column("language", sa.String, nullable=False),
        sa.Column("events", sa.String, nullable=False),
        sa.Column("is_on", sa.Boolean, nullable=False),
        sa.Column("studio_url", sa.String, nullable=False),
        sa.Column("claimed_by", sa.String),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    )
    webhook = sa.ForeignKey("webhook.id", ondelete="CASCADE")
    op.create_table(
        "webhook_delivery",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("webhook_id", sa.String, webhook, nullable=False, index=True),
        sa.Column("announcement", sa.String, nullable=False),
        sa.Column("state", sa.String, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("status", sa.Integer),
        sa.Column("failure", sa.String),
        sa.Column("retry_at", sa.DateTime(timezone=True)),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    )
