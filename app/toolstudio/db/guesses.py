"""Queries on how often passwords have been guessed lately."""

from datetime import datetime

from sqlmodel import Session, col, delete

from toolstudio.db.tables.columns import now
from toolstudio.db.tables.guesses import GuessCountRow


def count(session: Session, key: str) -> int:
    row = session.get(GuessCountRow, key)
    return row.count if row and row.expires_at > now() else 0


def add(session: Session, key: str, expires_at: datetime) -> None:
    expired = delete(GuessCountRow).where(col(GuessCountRow.expires_at) <= now())
    session.exec(expired.execution_options(synchronize_session="fetch"))
    session.merge(GuessCountRow(key=key, count=count(session, key) + 1, expires_at=expires_at))


def take_back_one(session: Session, key: str) -> None:
    if row := session.get(GuessCountRow, key):
        row.count -= 1


def forget(session: Session, key: str) -> None:
    session.exec(delete(GuessCountRow).where(col(GuessCountRow.key) == key))
