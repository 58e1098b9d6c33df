"""The commands that were carried out lately, so that sending one again does not repeat it."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "command",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("key", sa.String, nullable=False, unique=True),
        sa.Column("user_id", sa.String, sa.ForeignKey("user.id"), nullable=False, index=True),
        sa.Column("answer", sa.LargeBinary, nullable=False),
    )
