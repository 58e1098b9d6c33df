"""Queries on comments, and on the notices that they leave in inboxes."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import bindparam
from sqlalchemy.orm import lazyload
from sqlmodel import Session, col, delete, func, select
from sqlmodel.sql.expression import SelectOfScalar

from toolstudio.db import toolsets
from toolstudio.db.enums import Role
from toolstudio.db.statements import Statement
from toolstudio.db.tables.comments import CommentRow, NoticeRow, ThreadRow
from toolstudio.db.tables.drafts import ToolsetRow
from toolstudio.errors import NotFound
from toolstudio.i18n.message import Message

_NO_SUCH_COMMENT = Message("There is no such comment. It may have been deleted.")
_ALL = (
    select(ThreadRow)
    .where(ThreadRow.toolset_id == bindparam("toolset"))
    .order_by(col(ThreadRow.created_at))
)
_OWNED = _ALL.where(ThreadRow.owner == bindparam("owner"))
_ON_FIELDS = _OWNED.where(ThreadRow.pointer != "").options(lazyload("*"))
_ANY_OWNED = Statement(_OWNED.with_only_columns(col(ThreadRow.id)).order_by(None).limit(1))


def get(session: Session, toolset_id: str, thread_id: str) -> ThreadRow:
    row = session.get(ThreadRow, thread_id)
    if row is None or row.toolset_id != toolset_id:
        raise NotFound(_NO_SUCH_COMMENT)
    return row


def get_comment(session: Session, toolset_id: str, comment_id: str) -> tuple[ThreadRow, CommentRow]:
    row = session.get(CommentRow, comment_id)
    if row is None:
        raise NotFound(_NO_SUCH_COMMENT)
    return get(session, toolset_id, row.thread_id), row


def of_toolset(session: Session, toolset_id: str, owner: str | None = None) -> Sequence[ThreadRow]:
    if owner is None:
        return session.exec(_ALL, params={"toolset": toolset_id}).all()
    return _owned(session, _OWNED, toolset_id, owner)


def _owned(
    session: Session, query: SelectOfScalar[ThreadRow], toolset_id: str, owner: str
) -> Sequence[ThreadRow]:
    """Every edit asks, and most tools have no threads, which is quicker to find out."""
    params = {"toolset": toolset_id, "owner": owner}
    has_any = _ANY_OWNED.run(session, **params)
    return session.exec(query, params=params).all() if has_any else []


def unresolved(session: Session, toolset_id: str) -> Sequence[ThreadRow]:
    query = _ALL.where(~col(ThreadRow.is_resolved))
    return session.exec(query, params={"toolset": toolset_id}).all()


def waiting_edits(session: Session, user_id: str) -> Sequence[tuple[ToolsetRow, int, datetime]]:
    """For each toolset that the user may edit: how many suggested edits are open, and the last."""
    query = (
        select(ToolsetRow, func.count(), func.max(CommentRow.created_at))
        .join(ThreadRow, col(ThreadRow.toolset_id) == ToolsetRow.id)
        .join(CommentRow, col(CommentRow.thread_id) == ThreadRow.id)
        .where(toolsets.is_readable_by(user_id), toolsets.role_of(user_id) != Role.REVIEWER.value)
        .where(~col(ThreadRow.is_resolved), col(CommentRow.edit).is_not(None))
        .where(~col(CommentRow.is_applied), col(CommentRow.dropped_as).is_(None))
    )
    return session.exec(query.group_by(col(ToolsetRow.id))).all()


def on_fields_of(session: Session, toolset_id: str, owner: str) -> Sequence[ThreadRow]:
    return _owned(session, _ON_FIELDS, toolset_id, owner)


def notices_for(
    session: Session, user_id: str
) -> Sequence[tuple[NoticeRow, CommentRow, ToolsetRow]]:
    """The notices from threads that the user can still see, the newest first.

    A mention is meant for one person, so it stays when someone else resolves its thread.
    """
    query = (
        select(NoticeRow, CommentRow, ToolsetRow)
        .join(CommentRow, col(CommentRow.id) == NoticeRow.comment_id)
        .join(ThreadRow, col(ThreadRow.id) == CommentRow.thread_id)
        .join(ToolsetRow, col(ToolsetRow.id) == ThreadRow.toolset_id)
        .where(NoticeRow.user_id == user_id, toolsets.is_readable_by(user_id))
        .where(col(NoticeRow.is_mention) | ~col(ThreadRow.is_resolved))
    )
    return session.exec(query.order_by(col(CommentRow.created_at).desc())).all()


def clear_notices(session: Session, thread_id: str, user_id: str) -> None:
    comments = select(CommentRow.id).where(CommentRow.thread_id == thread_id)
    session.exec(
        delete(NoticeRow).where(
            col(NoticeRow.user_id) == user_id, col(NoticeRow.comment_id).in_(comments)
        )
    )


def add(session: Session, toolset_id: str, owner: str, pointer: str, seen: str) -> ThreadRow:
    row = ThreadRow(toolset_id=toolset_id, owner=owner, pointer=pointer, seen=seen)
    session.add(row)
    session.flush()
    return row


def add_comment(session: Session, comment: CommentRow) -> None:
    session.add(comment)
    session.flush()


def remove_comment(session: Session, thread: ThreadRow, comment: CommentRow) -> None:
    """Removing a thread's only comment removes the thread too."""
    session.delete(comment if len(thread.comments) > 1 else thread)


def put_notice(session: Session, user_id: str, comment_id: str, is_mention: bool) -> None:
    session.merge(NoticeRow(user_id=user_id, comment_id=comment_id, is_mention=is_mention))
