"""Who has which tool open."""

from datetime import datetime

from sqlmodel import Field, SQLModel

from toolstudio.db.tables.columns import now, part_of


class PresenceRow(SQLModel, table=True):
    __tablename__ = "presence"

    toolset_id: str = part_of("toolset", primary_key=True)
    user_id: str = Field(primary_key=True, foreign_key="user.id")
    tool_id: str = Field(primary_key=True)
    seen_at: datetime = Field(default_factory=now)
