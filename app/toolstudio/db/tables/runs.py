"""Model runs and their answers."""

from datetime import datetime

from sqlmodel import Field, SQLModel

from toolstudio.db.enums import RunState
from toolstudio.db.tables.columns import joined, now, part_of
from toolstudio.db.tables.people import UserRow
from toolstudio.design.naming import new_id


class RunRow(SQLModel, table=True):
    """One revision's golden prompts, put to a model."""

    __tablename__ = "run"

    id: str = Field(default_factory=new_id, primary_key=True)
    toolset_id: str = part_of("toolset", index=True)
    revision: int
    model: str
    prompt_count: int
    state: str = RunState.RUNNING
    author_id: str = Field(foreign_key="user.id")
    created_at: datetime = Field(default_factory=now)

    author: UserRow = joined()


class AnswerRow(SQLModel, table=True):
    __tablename__ = "answer"

    run_id: str = part_of("run", primary_key=True)
    # The position of its prompt in the run's revision.
    position: int = Field(primary_key=True)
    content: str
