"""Reviews, reviewers' decisions and releases."""

from datetime import datetime

from sqlmodel import Field, SQLModel, String

from toolstudio.db.enums import ReviewEvent
from toolstudio.db.tables.columns import joined, now, part_of
from toolstudio.db.tables.people import UserRow
from toolstudio.design.naming import new_id


class ReviewRow(SQLModel, table=True):
    """A proposal to release the draft. While it is open, it follows the draft's edits."""

    __tablename__ = "review"

    id: str = Field(default_factory=new_id, primary_key=True)
    toolset_id: str = part_of("toolset", index=True)
    proposer_id: str = Field(foreign_key="user.id")
    summary: str = ""
    # The latest revision that the proposer has put forward.
    revision: int = 0
    created_at: datetime = Field(default_factory=now)
    proposed_at: datetime = Field(default_factory=now)
    # The revision at which it was released, withdrawn or reverted.
    closed_on: int | None = None

    proposer: UserRow = joined()


class RequestRow(SQLModel, table=True):
    __tablename__ = "review_request"

    review_id: str = part_of("review", primary_key=True)
    user_id: str = Field(primary_key=True, foreign_key="user.id")


class DecisionRow(SQLModel, table=True):
    __tablename__ = "decision"

    id: str = Field(default_factory=new_id, primary_key=True)
    review_id: str = part_of("review", index=True)
    reviewer_id: str = Field(foreign_key="user.id")
    revision: int
    # False means that the reviewer asks for changes.
    approves: bool
    remark: str
    created_at: datetime = Field(default_factory=now)

    reviewer: UserRow = joined()


class ReviewNoticeRow(SQLModel, table=True):
    """The latest event of a review that waits in someone's inbox."""

    __tablename__ = "review_notice"

    user_id: str = Field(primary_key=True, foreign_key="user.id")
    review_id: str = part_of("review", primary_key=True, index=True)
    event: ReviewEvent = Field(sa_type=String)
    sender_id: str = Field(foreign_key="user.id")
    text: str
    created_at: datetime = Field(default_factory=now)

    sender: UserRow = joined("ReviewNoticeRow.sender_id")


class ReleaseRow(SQLModel, table=True):
    __tablename__ = "release"

    toolset_id: str = part_of("toolset", primary_key=True)
    version: str = Field(primary_key=True)
    revision: int
    author_id: str = Field(foreign_key="user.id")
    review_id: str | None = Field(foreign_key="review.id", ondelete="CASCADE")
    created_at: datetime = Field(default_factory=now)
    # The names of those whose approvals counted, separated by spaces.
    approvers: str
    score: float
    notes: str

    author: UserRow = joined()
