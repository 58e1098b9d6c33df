"""What each source of a toolset held when it was imported."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "import_base",
        sa.Column(
            "toolset_id",
            sa.String,
            sa.ForeignKey("toolset.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("source_id", sa.String, primary_key=True),
        sa.Column("revision", sa.Integer, primary_key=True),
        sa.Column("format", sa.String, nullable=False),
        sa.Column("document", sa.String, nullable=False),
    )
