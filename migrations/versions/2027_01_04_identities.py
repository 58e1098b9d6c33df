"""The accounts that people have at an OpenID Connect provider."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "identity",
        sa.Column("issuer", sa.String, primary_key=True),
        sa.Column("subject", sa.String, primary_key=True),
        sa.Column("user_id", sa.String, sa.ForeignKey("user.id"), nullable=False, index=True),
        sa.Column("label", sa.String, nullable=False),
        sa.Column("is_linked", sa.Boolean, nullable=False),
    )
