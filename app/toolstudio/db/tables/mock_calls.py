"""The latest calls that each toolset's mock has answered."""

from sqlmodel import SQLModel

from toolstudio.db.tables.columns import part_of, serial_number


class MockCallRow(SQLModel, table=True):
    __tablename__ = "mock_call"

    number: int | None = serial_number()
    toolset_id: str = part_of("toolset", index=True)
    # A `LoggedCall` as JSON.
    content: str
