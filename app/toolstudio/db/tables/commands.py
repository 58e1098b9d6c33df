"""The commands that were carried out lately."""

from sqlmodel import Field, SQLModel

from toolstudio.db.tables.columns import serial_number


class CommandRow(SQLModel, table=True):
    __tablename__ = "command"

    number: int | None = serial_number()
    # A hash of the command's kind, its sender and the id that the sender chose.
    key: str = Field(unique=True)
    user_id: str = Field(foreign_key="user.id", index=True)
    answer: bytes
