"""What waits for one person, across all the toolsets that they can see."""

from dataclasses import dataclass
from datetime import datetime

from toolstudio.db import reviews, threads, toolsets
from toolstudio.db.database import Database
from toolstudio.db.tables.comments import CommentRow, NoticeRow
from toolstudio.db.tables.drafts import ToolsetRow
from toolstudio.i18n.message import Message
from toolstudio.services.auth.records import User
from toolstudio.services.review.records import Review
from toolstudio.services.review.reviews import Reviewer, ReviewStatus, status_in


@dataclass(frozen=True)
class InboxItem:
    toolset_id: str
    toolset_name: str
    reason: Message
    at: datetime
    excerpt: str
    # None for a review.
    thread_id: str | None = None


def waiting_for(database: Database, user: User) -> list[InboxItem]:
    """Reviews first, then one item for each thread."""
    with database.reading() as session:
        items = [
            item
            for toolset in reviews.toolsets_with_open_review(session, user.id)
            if (item := _review_item(toolset, status_in(session, toolset), user))
        ]
        by_thread: dict[str, InboxItem] = {}
        for notice, comment, toolset in threads.notices_for(session, user.id):
            text = comment.body or comment.suggestion or ""
            item = _item(
                toolset,
                _comment_reason(notice, comment),
                comment.created_at,
                text,
                comment.thread_id,
            )
            by_thread.setdefault(comment.thread_id, item)
    return [*items, *by_thread.values()]


def _item(
    toolset: ToolsetRow, reason: Message, at: datetime, excerpt: str, thread_id: str | None = None
) -> InboxItem:
    return InboxItem(toolset.id, toolsets.settings_of(toolset).name, reason, at, excerpt, thread_id)


def _review_item(toolset: ToolsetRow, status: ReviewStatus, user: User) -> InboxItem | None:
    """What the toolset's open review needs from this user, if anything."""
    if (review := status.review) is None:
        return None
    if review.proposer.id != user.id:
        reason = _reason_for_reviewer(status, review, user)
    elif objection := next(
        (r.decision for r in status.reviewers if _wants_changes_to_this_revision(r)), None
    ):
        reason = Message("{name} has asked for changes.", name=objection.reviewer.name)
        return _item(toolset, reason, objection.created_at, objection.remark)
    else:
        reason = _reason_for_proposer(status)
    return _item(toolset, reason, review.created_at, review.summary) if reason else None


def _wants_changes_to_this_revision(reviewer: Reviewer) -> bool:
    return reviewer.wants_changes and not reviewer.is_stale


def _reason_for_proposer(status: ReviewStatus) -> Message | None:
    if status.approvals and not status.objections:
        return Message("Your proposal is approved.")
    return Message("Someone else has edited your proposal.") if status.late_authors else None


def _reason_for_reviewer(status: ReviewStatus, review: Review, user: User) -> Message | None:
    me = next(reviewer for reviewer in status.reviewers if reviewer.user.id == user.id)
    if me.decision is None:
        return Message("{name} asks for your review.", name=review.proposer.name)
    return Message("The draft has been edited since your review.") if me.is_stale else None


def _comment_reason(notice: NoticeRow, comment: CommentRow) -> Message:
    if notice.is_mention:
        return Message("{name} mentioned you.", name=comment.author.name)
    if comment.suggestion is not None:
        return Message("{name} suggests new text.", name=comment.author.name)
    return Message("{name} commented.", name=comment.author.name)
