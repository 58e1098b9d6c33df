"""Proposing the draft for release, and what colleagues decide about it."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlmodel import Session

from toolstudio.db import members, reviews, revisions, toolsets
from toolstudio.db.enums import ReviewEvent, Role
from toolstudio.db.tables.columns import now
from toolstudio.db.tables.reviews import DecisionRow, ReviewNoticeRow, ReviewRow
from toolstudio.db.toolsets import ToolsetSnapshot
from toolstudio.design import limits
from toolstudio.errors import BadInput, Conflict, Forbidden
from toolstudio.i18n.message import Message
from toolstudio.services.auth.access import Access, approvals_needed
from toolstudio.services.auth.records import User
from toolstudio.services.idempotency import idempotent
from toolstudio.services.review import mentions
from toolstudio.services.review.records import Decision, Release, Review
from toolstudio.services.webhooks.deliveries import announce
from toolstudio.services.webhooks.events import Decided, Proposed

NOTHING_NEW = Message("Nothing has changed since the last release.")


@dataclass(frozen=True)
class Reviewer:
    user: User
    # The reviewer's latest decision. It is stale if the draft has changed since.
    decision: Decision | None
    is_stale: bool

    @property
    def approves(self) -> bool:
        return bool(self.decision and self.decision.approves and not self.is_stale)

    @property
    def wants_changes(self) -> bool:
        """A request for changes stands, even after edits, until the reviewer decides again."""
        return bool(self.decision and not self.decision.approves)


@dataclass(frozen=True)
class ReviewStatus:
    """Where the draft stands on its way to a release."""

    toolset: ToolsetSnapshot
    revision: int
    last_release: Release | None
    review: Review | None
    # Whether the proposer can no longer edit the toolset, so that any editor may take over.
    is_abandoned: bool
    # Only those who can still see the toolset, and never the proposer.
    reviewers: list[Reviewer]
    decisions: list[Decision]
    audience: list[User]
    # Others than the proposer who have edited since the proposal. They may not approve their own
    # work until the proposer has put it forward too.
    late_authors: dict[str, User]

    @property
    def released_revision(self) -> int:
        return self.last_release.revision if self.last_release else 0

    @property
    def approvals(self) -> int:
        return sum(reviewer.approves for reviewer in self.reviewers)

    @property
    def approvals_needed(self) -> int:
        return approvals_needed(self.toolset, self.audience)

    @property
    def objections(self) -> list[Message]:
        found = [
            Message("{name} has asked for changes.", name=reviewer.user.name)
            for reviewer in self.reviewers
            if reviewer.wants_changes
        ]
        if self.approvals < self.approvals_needed:
            message = Message("Approvals of this revision: {count} of {needed}.")
            found.append(
                message.with_values({"count": self.approvals, "needed": self.approvals_needed})
            )
        return found


def status_in(session: Session, toolset: ToolsetSnapshot) -> ReviewStatus:
    revision = revisions.latest(session, toolset.id).number
    review = reviews.find_open(session, toolset.id)
    audience = [*map(User.of, members.audience(session, toolset.id, toolset.is_open_to_team))]
    decisions = _decisions(session, review) if review else []
    asked = {row.user_id for row in reviews.requests(session, review.id)} if review else set()
    latest = {decision.reviewer.id: decision for decision in decisions}
    reviewers = [
        Reviewer(user, decision, is_stale=decision is not None and decision.revision != revision)
        for user in audience
        if (decision := latest.get(user.id)) or user.id in asked
        if review and user.id != review.proposer_id
    ]
    last_release = next(iter(reviews.releases(session, toolset.id)), None)
    late = _late_authors(session, review, revision) if review else {}
    return ReviewStatus(
        toolset=toolset,
        revision=revision,
        last_release=Release.of(last_release) if last_release else None,
        review=Review.of(review) if review else None,
        is_abandoned=review is not None and _is_abandoned(session, review),
        reviewers=reviewers,
        decisions=decisions,
        audience=audience,
        late_authors=late,
    )


def _is_abandoned(session: Session, review: ReviewRow) -> bool:
    return review.proposer_id not in members.editor_ids(session, review.toolset_id)


def _decisions(session: Session, review: ReviewRow) -> list[Decision]:
    return [*map(Decision.of, reviews.decisions(session, review.id))]


def _late_authors(session: Session, review: ReviewRow, latest: int) -> dict[str, User]:
    since = revisions.contributions(session, review.toolset_id, review.revision + 1, latest)
    return {
        each.author_id: User.of(each.author)
        for each in since
        if each.author_id != review.proposer_id
    }


def closed_reviews(access: Access, after: int, until: int) -> list[tuple[Review, list[Decision]]]:
    with access.database.reading() as session:
        rows = reviews.closed_between(session, access.id, after, until)
        return [(Review.of(row), _decisions(session, row)) for row in rows]


def require_draft_version(toolset: ToolsetSnapshot, draft_version: str) -> None:
    """A decision is about what its page showed, and never about a later edit."""
    if draft_version != toolset.draft_version:
        raise Conflict(
            Message("The draft has been edited since this page was opened. Reload it first.")
        )


@idempotent
def propose(access: Access, reviewer_ids: Collection[str], summary: str, replaces: str) -> None:
    """Opens a review, proposes one's own again, or takes over an abandoned one.

    `replaces` is the summary that the sender's page showed.
    """
    limits.check_json(summary)
    with access.drafting() as draft:
        session, status = draft.session, status_in(draft.session, draft.toolset)
        if reviews.is_draft_released(session, draft.toolset):
            raise BadInput(NOTHING_NEW)
        _require_replaceable(status, access.user, (replaces, summary))
        if {*reviewer_ids} - {user.id for user in status.audience if user.id != access.user.id}:
            raise BadInput(Message("A reviewer must see the toolset, and cannot be the proposer."))
        if not reviewer_ids:
            raise BadInput(Message("Choose at least one reviewer."))
        review = reviews.find_open(session, access.id) or ReviewRow(
            toolset_id=access.id, proposer_id=access.user.id
        )
        review.proposer_id, review.proposed_at = access.user.id, now()
        review.summary, review.revision = summary, draft.seal()
        reviews.add(session, review)
        reviews.set_requests(session, review.id, {*reviewer_ids})
        names = [user.name for user in status.audience if user.id in reviewer_ids]
        announce(session, access, Proposed(text=summary, revision=review.revision, reviewers=names))
        _notify(session, access, review, summary)


def _require_replaceable(
    status: ReviewStatus, user: User, known_summaries: Collection[str]
) -> None:
    if (review := status.review) is None:
        return
    if review.proposer.id != user.id and not status.is_abandoned:
        message = Message(
            "{name} has already proposed this draft. Copy what you wrote, "
            "and reload the page to review their proposal."
        )
        raise Conflict(message.with_values({"name": review.proposer.name}))
    if review.summary not in known_summaries:
        raise Conflict(
            Message("The proposal has changed since this page was opened. Reload it first.")
        )


def _notify(session: Session, access: Access, review: ReviewRow, text: str) -> None:
    """Tells those whom `text` mentions. Its writer has now answered their own notice."""
    reviews.clear_notice(session, review.id, access.user.id)
    for user_id in mentions.recipient_ids(session, access, text):
        notice = ReviewNoticeRow(
            user_id=user_id,
            review_id=review.id,
            event=ReviewEvent.MENTIONED,
            sender_id=access.user.id,
            text=text,
        )
        reviews.put_notice(session, notice)
    mentions.announce_new(session, access, text)


def dismiss(access: Access, review_id: str) -> None:
    with access.writing() as session:
        reviews.clear_notice(session, reviews.get(session, access.id, review_id).id, access.user.id)


def _open_review(session: Session, toolset_id: str) -> ReviewRow:
    if review := reviews.find_open(session, toolset_id):
        return review
    raise Conflict(Message("No review is open."))


@idempotent
def decide(access: Access, draft_version: str, approves: bool, remark: str) -> None:
    access.user.require_in_person()
    limits.check_json(remark)
    with access.writing() as session:
        review = _open_review(session, access.id)
        if review.proposer_id == access.user.id:
            raise Forbidden(Message("You proposed this, so someone else has to review it."))
        require_draft_version(toolsets.get(session, access.id), draft_version)
        revision = revisions.latest(session, access.id)
        if approves and access.user.id in _late_authors(session, review, revision.number):
            raise Forbidden(_late_author_refusal(session, review))
        revision.is_sealed = True
        reviews.add(
            session,
            DecisionRow(
                review_id=review.id,
                reviewer_id=access.user.id,
                revision=revision.number,
                approves=approves,
                remark=remark,
            ),
        )
        announce(session, access, Decided(text=remark, revision=revision.number, approves=approves))
        _notify(session, access, review, remark)


def _late_author_refusal(session: Session, review: ReviewRow) -> Message:
    if _is_abandoned(session, review):
        return Message(
            "You edited this after it was proposed, and its proposer is no longer an editor. "
            "You or another editor can take the proposal over."
        )
    message = Message("You edited this after it was proposed. {name} must propose it again.")
    return message.with_values({"name": review.proposer.name})


@idempotent
def withdraw(access: Access) -> None:
    with access.drafting() as draft:
        review = _open_review(draft.session, access.id)
        if review.proposer_id != access.user.id:
            access.recheck(draft.session, Role.OWNER)
        review.closed_on = draft.seal()
