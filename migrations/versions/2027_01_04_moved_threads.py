"""Where the comments that a bulk edit moved stood before."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("revision", sa.Column("moved_threads", sa.String))
