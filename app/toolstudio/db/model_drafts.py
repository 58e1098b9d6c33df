"""Queries on the drafts that a model was asked for."""

from collections.abc import Sequence

from sqlmodel import Session, col, select, update

from toolstudio.db.enums import RunState
from toolstudio.db.tables.models import ModelDraftRow
from toolstudio.errors import NotFound
from toolstudio.i18n.message import Message

_MOST_KEPT = 30


def latest(session: Session, toolset_id: str) -> Sequence[ModelDraftRow]:
    query = select(ModelDraftRow).where(ModelDraftRow.toolset_id == toolset_id)
    return session.exec(query.order_by(col(ModelDraftRow.created_at).desc())).all()


def get(session: Session, toolset_id: str, draft_id: str) -> ModelDraftRow:
    row = session.get(ModelDraftRow, draft_id)
    if row is None or row.toolset_id != toolset_id:
        raise NotFound(Message("There is no such draft. Only the latest 30 are kept."))
    return row


def running(session: Session, toolset_id: str) -> list[ModelDraftRow]:
    return [row for row in latest(session, toolset_id) if row.state == RunState.RUNNING]


def add(session: Session, row: ModelDraftRow) -> None:
    for old in latest(session, row.toolset_id)[_MOST_KEPT - 1 :]:
        session.delete(old)
    session.add(row)


def get_if_running(session: Session, draft_id: str) -> ModelDraftRow | None:
    row = session.get(ModelDraftRow, draft_id)
    return row if row and row.state == RunState.RUNNING else None


def end(session: Session, draft_id: str, state: RunState, outcome: str = "{}") -> None:
    """Does nothing if the draft has ended already, or its toolset has been erased."""
    is_running = (col(ModelDraftRow.id) == draft_id) & (ModelDraftRow.state == RunState.RUNNING)
    session.exec(update(ModelDraftRow).where(is_running).values(state=state, outcome=outcome))
