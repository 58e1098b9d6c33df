"""Queries on the queue of background jobs."""

from collections.abc import Sequence
from datetime import datetime

from sqlmodel import Session, col, delete, select

from toolstudio.db.tables.columns import now
from toolstudio.db.tables.jobs import JobRow


def add(session: Session, kind: str, arguments: str, due_at: datetime) -> None:
    session.add(JobRow(kind=kind, arguments=arguments, due_at=due_at))


def kinds_due(session: Session) -> Sequence[str]:
    return session.exec(select(JobRow.kind).where(JobRow.due_at <= now()).distinct()).all()


def lock_due(session: Session, kind: str, most: int) -> Sequence[JobRow]:
    query = select(JobRow).where(JobRow.kind == kind, JobRow.due_at <= now())
    query = query.order_by(col(JobRow.due_at)).limit(most)
    return session.exec(query.with_for_update(skip_locked=True)).all()


def lock_if_held(session: Session, job_id: str, start: int) -> JobRow | None:
    """None if the job is over, or has been taken again since that start."""
    row = session.get(JobRow, job_id, with_for_update=True)
    return row if row and row.starts == start else None


def remove(session: Session, job_id: str) -> None:
    session.exec(delete(JobRow).where(col(JobRow.id) == job_id))
