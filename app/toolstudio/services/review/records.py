"""Comments, reviews, decisions and releases as other layers see them."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from toolstudio.bulk.tools import EditSequence
from toolstudio.db.enums import SuggestionState
from toolstudio.db.tables.comments import CommentRow
from toolstudio.db.tables.reviews import DecisionRow, ReleaseRow, ReviewRow
from toolstudio.services.auth.records import User


@dataclass(frozen=True)
class Comment:
    id: str
    author: User
    created_at: datetime
    body: str
    is_edited: bool
    # The text that the author suggests for the field, and the text that it would replace.
    suggestion: str | None
    replaces: str
    # The JSON of `edit`, which is read only where it is shown or applied.
    stored_edit: str | None
    # None for a comment that suggests nothing.
    state: SuggestionState | None

    @cached_property
    def edit(self) -> EditSequence | None:
        """What it suggests, if that is more than a text for its thread's field."""
        return EditSequence.model_validate_json(self.stored_edit) if self.stored_edit else None

    @classmethod
    def of(cls, row: CommentRow) -> "Comment":
        return cls(
            id=row.id,
            author=replace(User.of(row.author), agent=row.agent),
            created_at=row.created_at,
            body=row.body,
            is_edited=row.is_edited,
            suggestion=row.suggestion,
            replaces=row.replaces,
            stored_edit=row.edit,
            state=_state_of(row),
        )


def _state_of(row: CommentRow) -> SuggestionState | None:
    if row.suggestion is None and row.edit is None:
        return None
    undecided = SuggestionState(row.dropped_as or SuggestionState.OPEN)
    return SuggestionState.ACCEPTED if row.is_applied else undecided


@dataclass(frozen=True)
class Review:
    """A proposal to release the draft."""

    id: str
    proposer: User
    summary: str
    # When it was last proposed, which is later than when it was opened if it was proposed again.
    proposed_at: datetime

    @classmethod
    def of(cls, row: ReviewRow) -> "Review":
        return cls(row.id, User.of(row.proposer), row.summary, row.proposed_at)


@dataclass(frozen=True)
class Decision:
    """A reviewer's approval of one revision, or their request for changes to it."""

    reviewer: User
    revision: int
    approves: bool
    remark: str
    created_at: datetime

    @classmethod
    def of(cls, row: DecisionRow) -> "Decision":
        return cls(User.of(row.reviewer), row.revision, row.approves, row.remark, row.created_at)


@dataclass(frozen=True)
class Release:
    version: str
    revision: int
    author: User
    created_at: datetime
    approver_names: tuple[str, ...]
    review_id: str | None
    score: float
    notes: str

    @classmethod
    def of(cls, row: ReleaseRow) -> "Release":
        return cls(
            version=row.version,
            revision=row.revision,
            author=User.of(row.author),
            created_at=row.created_at,
            approver_names=tuple(row.approvers.split()),
            review_id=row.review_id,
            score=row.score,
            notes=row.notes,
        )
