"""Queries on reviews and releases."""

from collections.abc import Sequence

from sqlmodel import Session, col, delete, select

from toolstudio.db import toolsets
from toolstudio.db.tables.drafts import ToolsetRow
from toolstudio.db.tables.reviews import DecisionRow, ReleaseRow, RequestRow, ReviewRow
from toolstudio.errors import NotFound
from toolstudio.i18n.message import Message

_IS_OPEN = col(ReviewRow.closed_on).is_(None)


def find_open(session: Session, toolset_id: str) -> ReviewRow | None:
    return session.exec(
        select(ReviewRow).where(ReviewRow.toolset_id == toolset_id, _IS_OPEN)
    ).first()


def closed_between(
    session: Session, toolset_id: str, after: int, until: int
) -> Sequence[ReviewRow]:
    """The reviews that ended between two revisions, the newest first."""
    query = select(ReviewRow).where(
        ReviewRow.toolset_id == toolset_id, col(ReviewRow.closed_on).between(after + 1, until)
    )
    return session.exec(query.order_by(col(ReviewRow.created_at).desc())).all()


def toolsets_with_open_review(session: Session, user_id: str) -> Sequence[ToolsetRow]:
    """The toolsets with an open review that the user proposed, was asked for, or has answered."""
    asked = select(RequestRow.review_id).where(RequestRow.user_id == user_id)
    decided = select(DecisionRow.review_id).where(DecisionRow.reviewer_id == user_id)
    is_involved = col(ReviewRow.id).in_(asked.union(decided)) | (ReviewRow.proposer_id == user_id)
    query = select(ToolsetRow).join(ReviewRow)
    query = query.where(_IS_OPEN, is_involved, toolsets.is_readable_by(user_id))
    return session.exec(query.order_by(col(ReviewRow.created_at))).all()


def requests(session: Session, review_id: str) -> Sequence[RequestRow]:
    return session.exec(select(RequestRow).where(RequestRow.review_id == review_id)).all()


def set_requests(session: Session, review_id: str, user_ids: set[str]) -> None:
    session.exec(delete(RequestRow).where(col(RequestRow.review_id) == review_id))
    session.add_all(RequestRow(review_id=review_id, user_id=id_) for id_ in user_ids)


def decisions(session: Session, review_id: str) -> Sequence[DecisionRow]:
    """The oldest first."""
    query = select(DecisionRow).where(DecisionRow.review_id == review_id)
    return session.exec(query.order_by(col(DecisionRow.created_at))).all()


def releases(session: Session, toolset_id: str) -> Sequence[ReleaseRow]:
    """The newest first."""
    query = select(ReleaseRow).where(ReleaseRow.toolset_id == toolset_id)
    return session.exec(query.order_by(col(ReleaseRow.revision).desc())).all()


def release(session: Session, toolset_id: str, version: str) -> ReleaseRow:
    if version == "latest":
        row = next(iter(releases(session, toolset_id)), None)
    else:
        row = session.get(ReleaseRow, (toolset_id, version))
    if row is None:
        raise NotFound(Message("There is no release `{version}`.", version=version))
    return row


def add(session: Session, row: ReviewRow | DecisionRow | ReleaseRow) -> None:
    session.add(row)
