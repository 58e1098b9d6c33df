"""The model that an admin has set, and the drafts that it was asked for."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "model_endpoint",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("settings", sa.String, nullable=False),
        sa.Column("encrypted_key", sa.String, nullable=False),
    )
    op.create_table(
        "model_draft",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column(
            "toolset_id",
            sa.String,
            sa.ForeignKey("toolset.id", ondelete="CASCADE"),
            nullable=False,
            index=True,
        ),
        *(
            sa.Column(name, sa.String, nullable=False)
            for name in ("task", "tool_id", "fingerprint", "model", "material", "state", "outcome")
        ),
        sa.Column("author_id", sa.String, sa.ForeignKey("user.id"), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    )
