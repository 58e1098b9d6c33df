"""Lists a toolset's tools without reading their documents."""

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    columns = ["toolset_id", "deleted_at", "position", "id", "name", "digest"]
    op.create_index("ix_tool_entries", "tool", columns)
