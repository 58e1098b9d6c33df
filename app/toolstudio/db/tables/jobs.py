"""Work that waits for a process, or that one is doing."""

from datetime import datetime

from sqlmodel import Field, SQLModel

from toolstudio.design.naming import new_id


class JobRow(SQLModel, table=True):
    __tablename__ = "job"

    id: str = Field(default_factory=new_id, primary_key=True)
    kind: str
    # As JSON.
    arguments: str
    # When any process may take it. The one that has it keeps putting this off.
    due_at: datetime = Field(index=True)
    # How often it has been taken. Only the process that took it last may still write for it.
    starts: int = 0
