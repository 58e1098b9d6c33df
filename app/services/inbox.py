"""What waits for one person, across all the toolsets that they can see."""

from dataclasses import dataclass
from datetime import datetime

from app.services.reviews import Reviewer, Standing, standing_in
from app.spec.message import Message
from app.store import reviews, threads, toolsets
from app.store.database import Database
from app.store.tables.comments import CommentRow, NoticeRow
from app.store.tables.drafts import ToolsetRow
from app.store.tables.people import UserRow
from app.store.tables.reviews import ReviewRow


@dataclass(frozen=True)
class Item:
    toolset: ToolsetRow
    reason: Message
    at: datetime
    excerpt: str
    # None for a review.
    thread_id: str | None = None

    @property
    def toolset_name(self) -> str:
        return toolsets.header_of(self.toolset).name


def waiting_for(database: Database, user: UserRow) -> list[Item]:
    """Reviews first, then one item for each thread."""
    with database.reading() as session:
        items = [
            item
            for review, toolset in reviews.open_involving(session, user.id)
            if (item := _my_turn(standing_in(session, toolset), review, user))
        ]
        by_thread: dict[str, Item] = {}
        for notice, comment, toolset in threads.notices_for(session, user.id):
            text = comment.body or comment.suggestion or ""
            item = Item(toolset, _why(notice, comment), comment.created_at, text, comment.thread_id)
            by_thread.setdefault(comment.thread_id, item)
    return [*items, *by_thread.values()]


def _my_turn(now: Standing, review: ReviewRow, user: UserRow) -> Item | None:
    if review.proposer_id != user.id:
        reason = _as_reviewer(now, review, user)
    elif objection := next((r.decision for r in now.reviewers if _objects_now(r)), None):
        reason = Message("{name} has asked for changes.", name=objection.reviewer.name)
        return Item(now.toolset, reason, objection.created_at, objection.remark)
    else:
        reason = _as_proposer(now)
    return Item(now.toolset, reason, review.created_at, review.summary) if reason else None


def _objects_now(reviewer: Reviewer) -> bool:
    return reviewer.wants_changes and not reviewer.is_stale


def _as_proposer(now: Standing) -> Message | None:
    if now.approvals and not now.objections:
        return Message("Your proposal is approved.")
    return Message("Someone else has edited your proposal.") if now.late_authors else None


def _as_reviewer(now: Standing, review: ReviewRow, user: UserRow) -> Message | None:
    me = next(reviewer for reviewer in now.reviewers if reviewer.user.id == user.id)
    if me.decision is None:
        return Message("{name} asks for your review.", name=review.proposer.name)
    return Message("The draft has been edited since your review.") if me.is_stale else None


def _why(notice: NoticeRow, comment: CommentRow) -> Message:
    if notice.is_mention:
        return Message("{name} mentioned you.", name=comment.author.name)
    if comment.suggestion is not None:
        return Message("{name} suggests new text.", name=comment.author.name)
    return Message("{name} commented.", name=comment.author.name)
