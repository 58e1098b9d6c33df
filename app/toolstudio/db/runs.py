"""Queries on model runs."""

from collections.abc import Sequence

from sqlmodel import Session, col, select, update

from toolstudio.db.enums import RunState
from toolstudio.db.tables.runs import AnswerRow, RunRow
from toolstudio.errors import NotFound
from toolstudio.i18n.message import Message


def latest(session: Session, toolset_id: str, count: int) -> Sequence[RunRow]:
    query = select(RunRow).where(RunRow.toolset_id == toolset_id)
    return session.exec(query.order_by(col(RunRow.created_at).desc()).limit(count)).all()


def get(session: Session, toolset_id: str, run_id: str) -> RunRow:
    row = session.get(RunRow, run_id)
    if row is None or row.toolset_id != toolset_id:
        raise NotFound(Message("There is no such run."))
    return row


def any_running(session: Session, toolset_id: str) -> bool:
    """Only the latest run can be, since none starts while another is running."""
    return any(row.state == RunState.RUNNING for row in latest(session, toolset_id, 1))


def answers(session: Session, run_id: str) -> Sequence[str]:
    query = select(AnswerRow.content).where(AnswerRow.run_id == run_id)
    return session.exec(query.order_by(col(AnswerRow.position))).all()


def get_if_running(session: Session, run_id: str) -> RunRow | None:
    row = session.get(RunRow, run_id)
    return row if row and row.state == RunState.RUNNING else None


def add(session: Session, row: RunRow) -> None:
    session.add(row)


def add_answer(session: Session, run_id: str, position: int, content: str) -> None:
    session.add(AnswerRow(run_id=run_id, position=position, content=content))


def end(session: Session, run_id: str, state: RunState) -> None:
    """A run that has ended already stays as it is."""
    is_running = (col(RunRow.id) == run_id) & (RunRow.state == RunState.RUNNING)
    session.exec(update(RunRow).where(is_running).values(state=state))
