"""Comment threads, and the notices that they leave in inboxes."""

from datetime import datetime

from sqlmodel import Field, Relationship, SQLModel, String

from toolstudio.db.enums import SuggestionState
from toolstudio.db.tables.columns import joined, now, part_of
from toolstudio.db.tables.people import UserRow
from toolstudio.design.naming import new_id


class CommentRow(SQLModel, table=True):
    __tablename__ = "comment"

    id: str = Field(default_factory=new_id, primary_key=True)
    thread_id: str = part_of("thread", index=True)
    author_id: str = Field(foreign_key="user.id")
    # The label of the token that it was written with. None if a person wrote it.
    agent: str | None = None
    created_at: datetime = Field(default_factory=now)
    is_edited: bool = False
    body: str
    # New text for the thread's field, and the text that its author saw there.
    suggestion: str | None = None
    replaces: str = ""
    # A suggestion that is more than one text, as the JSON of a bulk edit.
    edit: str | None = None
    is_applied: bool = False
    # Why its suggestion will not be applied.
    dropped_as: SuggestionState | None = Field(default=None, sa_type=String)

    author: UserRow = joined()


class ThreadRow(SQLModel, table=True):
    __tablename__ = "thread"

    id: str = Field(default_factory=new_id, primary_key=True)
    toolset_id: str = part_of("toolset", index=True)
    # A tool's id, or `TOOLSET` for a thread on the toolset's own fields.
    owner: str
    # Points into the owner's document, and is updated when the field moves.
    # It is empty for a thread on a tool as a whole.
    pointer: str
    # The JSON that stood there when the thread began. Empty if there was none.
    seen: str
    created_at: datetime = Field(default_factory=now)
    is_resolved: bool = False

    comments: list[CommentRow] = Relationship(
        sa_relationship_kwargs={
            "lazy": "selectin",
            "viewonly": True,
            "order_by": "CommentRow.created_at",
        }
    )


class NoticeRow(SQLModel, table=True):
    """A comment that waits in someone's inbox."""

    __tablename__ = "notice"

    user_id: str = Field(primary_key=True, foreign_key="user.id")
    comment_id: str = part_of("comment", primary_key=True, index=True)
    is_mention: bool
