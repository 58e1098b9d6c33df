"""Queries on the commands that were carried out lately."""

from sqlalchemy import bindparam
from sqlmodel import Session, col, delete, insert, select

from toolstudio.db.statements import RecordQuery, Statement
from toolstudio.db.tables.commands import CommandRow

# Every keystroke is a command. One is only ever sent again soon, so few need to be remembered.
_KEPT_PER_USER = 500
_ANSWER = RecordQuery(bytes, select(CommandRow.answer).where(CommandRow.key == bindparam("key")))
_OWN = col(CommandRow.user_id) == bindparam("user")
_NEWEST_TO_FORGET = (
    select(CommandRow.number)
    .where(_OWN)
    .order_by(col(CommandRow.number).desc())
    .offset(_KEPT_PER_USER)
    .limit(1)
)
_FORGET = Statement(
    delete(CommandRow).where(_OWN, col(CommandRow.number) <= _NEWEST_TO_FORGET.scalar_subquery())
)
_ADD = Statement(
    insert(CommandRow)
    .values(key=bindparam("key"), user_id=bindparam("user"), answer=bindparam("answer"))
    .inline()
)


def answer(session: Session, key: str) -> bytes | None:
    return _ANSWER.first(session, key=key)


def add(session: Session, key: str, user_id: str, answer: bytes) -> None:
    _ADD.run(session, key=key, user=user_id, answer=answer)
    _FORGET.run(session, user=user_id)
