"""The scope of a token, and the edits that agents suggest in comments."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("credential", sa.Column("scope", sa.String))
    for name in ("agent", "edit", "dropped_as"):
        op.add_column("comment", sa.Column(name, sa.String))
