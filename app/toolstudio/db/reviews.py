"""Queries on reviews and releases."""

from collections.abc import Sequence

from sqlalchemy import bindparam
from sqlmodel import Session, col, delete, func, select

from toolstudio.db import revisions, tools, toolsets
from toolstudio.db.statements import RecordQuery, Statement
from toolstudio.db.tables.drafts import ToolsetRow
from toolstudio.db.tables.reviews import (
    DecisionRow,
    ReleaseRow,
    RequestRow,
    ReviewNoticeRow,
    ReviewRow,
)
from toolstudio.db.toolsets import ToolsetSnapshot
from toolstudio.errors import NotFound
from toolstudio.i18n.message import Message

_IS_OPEN = col(ReviewRow.closed_on).is_(None)
_OPEN = RecordQuery(
    str, select(ReviewRow.id).where(ReviewRow.toolset_id == bindparam("toolset"), _IS_OPEN)
)
_LAST_RELEASED = Statement(
    select(func.max(ReleaseRow.revision)).where(ReleaseRow.toolset_id == bindparam("toolset"))
)


def find_open(session: Session, toolset_id: str) -> ReviewRow | None:
    review_id = _OPEN.first(session, toolset=toolset_id)
    return session.get(ReviewRow, review_id) if review_id else None


def get(session: Session, toolset_id: str, review_id: str) -> ReviewRow:
    row = session.get(ReviewRow, review_id)
    if row is None or row.toolset_id != toolset_id:
        raise NotFound(Message("There is no such review."))
    return row


def is_draft_released(session: Session, toolset: ToolsetSnapshot) -> bool:
    """Whether the draft holds the same design as the last release."""
    released = last_released_revision(session, toolset.id)
    return (
        released is not None
        and revisions.settings(session, toolset.id, released) == toolsets.settings_of(toolset)
        and revisions.entries(session, toolset.id, released) == tools.entries(session, toolset.id)
    )


def last_released_revision(session: Session, toolset_id: str) -> int | None:
    [[number]] = _LAST_RELEASED.run(session, toolset=toolset_id)
    return int(number) if number else None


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


def put_notice(session: Session, notice: ReviewNoticeRow) -> None:
    """Replaces the user's earlier notice about that review. Nobody is told what they did."""
    if notice.user_id != notice.sender_id:
        session.merge(notice)


def clear_notice(session: Session, review_id: str, user_id: str) -> None:
    if notice := session.get(ReviewNoticeRow, (user_id, review_id)):
        session.delete(notice)


def notices_for(
    session: Session, user_id: str
) -> Sequence[tuple[ReviewNoticeRow, ReviewRow, ToolsetRow]]:
    """The notices from toolsets that the user can still see, the newest first."""
    query = (
        select(ReviewNoticeRow, ReviewRow, ToolsetRow)
        .join(ReviewRow, col(ReviewRow.id) == ReviewNoticeRow.review_id)
        .join(ToolsetRow, col(ToolsetRow.id) == ReviewRow.toolset_id)
        .where(ReviewNoticeRow.user_id == user_id, toolsets.is_readable_by(user_id))
    )
    return session.exec(query.order_by(col(ReviewNoticeRow.created_at).desc())).all()


def version_recording(session: Session, review: ReviewRow) -> str | None:
    """The release whose page shows this review, which is the first one since it closed."""
    since = (
        row.version
        for row in reversed(releases(session, review.toolset_id))
        if review.closed_on is not None and row.revision >= review.closed_on
    )
    return next(since, None)
