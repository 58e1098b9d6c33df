"""What waits for one person, across all the toolsets that they can see."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from sqlmodel import Session

from toolstudio.db import reviews, threads, toolsets
from toolstudio.db.database import Database
from toolstudio.db.enums import ReviewEvent
from toolstudio.db.tables.comments import CommentRow, NoticeRow
from toolstudio.db.tables.drafts import ToolsetRow
from toolstudio.db.toolsets import ToolsetSnapshot
from toolstudio.i18n.message import Message
from toolstudio.services.auth.records import User
from toolstudio.services.review.records import Comment, Review
from toolstudio.services.review.reviews import Reviewer, ReviewStatus, status_in

_EVENTS = {
    ReviewEvent.MENTIONED: Message("{name} mentioned you."),
    ReviewEvent.REVERTED: Message(
        "{name} took the draft back to the last release, so your proposal closed."
    ),
}


@dataclass(frozen=True)
class InboxItem:
    toolset_id: str
    toolset_name: str
    reason: Message
    at: datetime
    excerpt: str
    # The thread or the review that left a notice. Only an item with a notice can be dismissed.
    thread_id: str | None = None
    review_id: str | None = None
    # The release whose page shows that review by now.
    version: str | None = None
    is_for_suggestions: bool = False


def waiting_for(database: Database, user: User) -> list[InboxItem]:
    """Reviews first, then suggested edits, then one item for each thread."""
    with database.reading() as session:
        tasks = [
            item
            for toolset in reviews.toolsets_with_open_review(session, user.id)
            if (
                item := _review_item(toolset, status_in(session, ToolsetSnapshot.of(toolset)), user)
            )
        ]
        # A summary that mentions its own reviewer would otherwise be listed twice.
        shown = {(task.toolset_id, task.excerpt) for task in tasks if task.excerpt}
        notices = _review_notices(session, user)
        tasks += [it for it in notices if (it.toolset_id, it.excerpt) not in shown]
        return [*tasks, *_suggested_edits(session, user), *_thread_notices(session, user)]


def _suggested_edits(session: Session, user: User) -> Iterator[InboxItem]:
    for toolset, count, last_at in threads.waiting_edits(session, user.id):
        reason = Message("Suggested edits that wait for a decision: {count:,}", count=count)
        yield replace(_item(toolset, reason, last_at, ""), is_for_suggestions=True)


def _review_notices(session: Session, user: User) -> Iterator[InboxItem]:
    for notice, review, toolset in reviews.notices_for(session, user.id):
        reason = _EVENTS[notice.event].with_values({"name": User.of(notice.sender).label})
        item = _item(toolset, reason, notice.created_at, notice.text)
        yield replace(item, review_id=review.id, version=reviews.version_recording(session, review))


def _thread_notices(session: Session, user: User) -> Iterable[InboxItem]:
    by_thread: dict[str, InboxItem] = {}
    for notice, comment, toolset in threads.notices_for(session, user.id):
        text = comment.body or comment.suggestion or ""
        item = _item(toolset, _comment_reason(notice, comment), comment.created_at, text)
        by_thread.setdefault(comment.thread_id, replace(item, thread_id=comment.thread_id))
    return by_thread.values()


def _item(toolset: ToolsetRow, reason: Message, at: datetime, excerpt: str) -> InboxItem:
    return InboxItem(toolset.id, toolsets.settings_of(toolset).name, reason, at, excerpt)


def _review_item(toolset: ToolsetRow, status: ReviewStatus, user: User) -> InboxItem | None:
    """What the toolset's open review needs from this user, if anything."""
    if (review := status.review) is None:
        return None
    if review.proposer.id != user.id:
        reason = _reason_for_reviewer(status, review, user)
    elif status.is_abandoned:
        return None
    elif objection := next(
        (r.decision for r in status.reviewers if _awaits_answer(r, review)), None
    ):
        reason = Message("{name} has asked for changes.", name=objection.reviewer.name)
        return _item(toolset, reason, objection.created_at, objection.remark)
    else:
        reason = _reason_for_proposer(status)
    return _item(toolset, reason, review.proposed_at, review.summary) if reason else None


def _awaits_answer(reviewer: Reviewer, review: Review) -> bool:
    """A request for changes is answered by an edit, or by proposing again."""
    return reviewer.wants_changes and not (reviewer.is_stale or _is_asked_again(reviewer, review))


def _is_asked_again(reviewer: Reviewer, review: Review) -> bool:
    decision = reviewer.decision
    return bool(decision and not reviewer.approves and decision.created_at < review.proposed_at)


def _reason_for_proposer(status: ReviewStatus) -> Message | None:
    if status.approvals and not status.objections:
        return Message("Your proposal is approved.")
    return Message("Someone else has edited your proposal.") if status.late_authors else None


def _reason_for_reviewer(status: ReviewStatus, review: Review, user: User) -> Message | None:
    me = next(reviewer for reviewer in status.reviewers if reviewer.user.id == user.id)
    if me.decision is None:
        return Message("{name} asks for your review.", name=review.proposer.label)
    if _is_asked_again(me, review):
        return Message("{name} asks for your review again.", name=review.proposer.label)
    return Message("The draft has been edited since your review.") if me.is_stale else None


def _comment_reason(notice: NoticeRow, comment: CommentRow) -> Message:
    name = Comment.of(comment).author.label
    if notice.is_mention:
        return Message("{name} mentioned you.", name=name)
    if comment.suggestion is not None:
        return Message("{name} suggests new text.", name=name)
    return Message("{name} commented.", name=name)
