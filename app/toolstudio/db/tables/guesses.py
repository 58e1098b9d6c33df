"""Recent guesses at passwords."""

from datetime import datetime

from sqlmodel import Field, SQLModel


class GuessCountRow(SQLModel, table=True):
    __tablename__ = "guess_count"

    # A hash of the name that was tried, or of the address that the guesses came from.
    key: str = Field(primary_key=True)
    count: int
    expires_at: datetime = Field(index=True)
