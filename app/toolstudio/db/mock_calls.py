"""Queries on the log of a toolset's mock."""

from collections.abc import Sequence

from sqlmodel import Session, col, delete, select

from toolstudio.db import toolsets
from toolstudio.db.tables.mock_calls import MockCallRow

MOST_KEPT = 100
_NEWEST_FIRST = col(MockCallRow.number).desc()


def latest(session: Session, toolset_id: str, count: int) -> Sequence[str]:
    query = select(MockCallRow.content).where(MockCallRow.toolset_id == toolset_id)
    return session.exec(query.order_by(_NEWEST_FIRST).limit(count)).all()


def add(session: Session, toolset_id: str, content: str) -> None:
    session.add(MockCallRow(toolset_id=toolsets.get(session, toolset_id).id, content=content))
    is_its = col(MockCallRow.toolset_id) == toolset_id
    kept = select(MockCallRow.number).where(is_its).order_by(_NEWEST_FIRST).limit(MOST_KEPT)
    session.exec(delete(MockCallRow).where(is_its, col(MockCallRow.number).not_in(kept)))
