"""The model that an admin has set, and what it has been asked to draft."""

from datetime import datetime

from sqlmodel import Field, SQLModel

from toolstudio.db.enums import RunState
from toolstudio.db.tables.columns import joined, now, part_of
from toolstudio.db.tables.people import UserRow


class EndpointRow(SQLModel, table=True):
    """There is at most one."""

    __tablename__ = "model_endpoint"

    id: int = Field(default=1, primary_key=True, sa_column_kwargs={"autoincrement": False})
    # A `ModelEndpoint` as JSON, without its key.
    settings: str
    # Empty if the endpoint needs no key.
    encrypted_key: str


class ModelDraftRow(SQLModel, table=True):
    __tablename__ = "model_draft"

    id: str = Field(primary_key=True)
    toolset_id: str = part_of("toolset", index=True)
    task: str
    # Empty for a task on the whole toolset.
    tool_id: str
    # Of all that was sent, and where to.
    fingerprint: str
    model: str
    # What was sent of the design, as JSON.
    material: str
    state: str = RunState.RUNNING
    # A `DraftOutcome` as JSON, once there is one.
    outcome: str = "{}"
    author_id: str = Field(foreign_key="user.id")
    created_at: datetime = Field(default_factory=now)

    author: UserRow = joined()
