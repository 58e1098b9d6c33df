"""Threads of comments on a tool or on one field, with suggested text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlmodel import Session

from toolstudio.db import members, threads, tools, toolsets
from toolstudio.db.enums import SuggestionState, TokenScope
from toolstudio.db.tables.comments import CommentRow, ThreadRow
from toolstudio.design import anchors, limits
from toolstudio.design.edits import TOOLSET
from toolstudio.design.references.dangling import first_missing_name
from toolstudio.design.references.moves import Moves
from toolstudio.errors import BadInput, Conflict, Forbidden, TooLarge
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_object, as_text, compact
from toolstudio.services.auth.access import Access
from toolstudio.services.idempotency import idempotent
from toolstudio.services.review import mentions
from toolstudio.services.review.records import Comment
from toolstudio.services.toolsets import editing

MAX_COMMENT = 10_000


@dataclass(frozen=True)
class CommentTarget:
    """What a thread is about, as it is now."""

    owner: str
    pointer: str
    tool_name: str
    document: JsonObject
    is_deleted: bool

    @property
    def label(self) -> str:
        return anchors.label(self.pointer)

    @property
    def missing_name(self) -> str | None:
        return first_missing_name(self.document, self.pointer)

    @property
    def value(self) -> str:
        """A tool changes all the time, so only a field is compared with how it was."""
        found = pointers.find(self.document, self.pointer) if self.pointer else ABSENT
        return "" if found is ABSENT else compact(found)

    @property
    def text_pointer(self) -> str | None:
        return None if self.is_deleted else anchors.text_pointer(self.document, self.pointer)

    @property
    def text(self) -> str:
        return anchors.normalize_newlines(
            as_text(pointers.find(self.document, self.text_pointer or ""))
        )


@dataclass(frozen=True)
class Thread:
    id: str
    target: CommentTarget
    comments: list[Comment]
    is_resolved: bool
    # The JSON of the field when the thread began. It is empty if the field had no value.
    seen: str
    # The handles of the users who can be mentioned in the thread.
    handles: frozenset[str]

    @property
    def is_outdated(self) -> bool:
        return self.target.is_deleted or _parsed(self.target.value) != _parsed(self.seen)

    def can_apply(self, comment: Comment) -> bool:
        """Whether the field still has the text that the comment's suggestion replaces."""
        return bool(self.target.text_pointer) and self.target.text == comment.replaces

    @property
    def has_open_edit(self) -> bool:
        return any(it.stored_edit and it.state is SuggestionState.OPEN for it in self.comments)

    @property
    def is_discussion(self) -> bool:
        """False while it holds only suggested edits, which have a page of their own."""
        return not all(comment.stored_edit for comment in self.comments)

    @property
    def former_text(self) -> str:
        seen = _parsed(self.seen)
        return as_text(seen.get("description") if isinstance(seen, dict) else seen)


def _parsed(value: str) -> Json:
    return parse(value) if value else ABSENT


@dataclass(frozen=True)
class NewComment:
    body: str
    suggestion: str | None = None
    replaces: str = ""
    # The JSON of a suggested edit.
    edit: str | None = None


def _target(session: Session, toolset_id: str, owner: str, pointer: str = "") -> CommentTarget:
    if owner == TOOLSET:
        fields = toolsets.settings_of(toolsets.get(session, toolset_id)).stored
        return CommentTarget(owner, pointer, "", fields, is_deleted=False)
    row = tools.get(session, toolset_id, owner, deleted=True)
    return CommentTarget(
        owner, pointer, row.name, tools.tool_of(row).document, bool(row.deleted_at)
    )


def comment_target(access: Access, owner: str, pointer: str) -> CommentTarget:
    with access.database.reading() as session:
        return _target(session, access.id, owner, pointer)


def with_targets(session: Session, access: Access, rows: Sequence[ThreadRow]) -> list[Thread]:
    if not rows:
        return []
    owners = {owner: _target(session, access.id, owner) for owner in {row.owner for row in rows}}
    handles = mentions.handles_in(session, access)
    return [
        Thread(
            id=row.id,
            target=replace(owners[row.owner], pointer=row.pointer),
            comments=[*map(Comment.of, row.comments)],
            is_resolved=row.is_resolved,
            seen=row.seen,
            handles=handles,
        )
        for row in rows
    ]


def list_threads(access: Access, owner: str | None = None) -> list[Thread]:
    with access.database.reading() as session:
        return with_targets(session, access, threads.of_toolset(session, access.id, owner))


def get_thread(access: Access, thread_id: str) -> Thread:
    with access.database.reading() as session:
        return with_targets(session, access, [threads.get(session, access.id, thread_id)])[0]


@idempotent
def start_thread(access: Access, owner: str, pointer: str, seen: str, new: NewComment) -> str:
    """`seen` is the owner's document as the writer saw it. The field may have moved since."""
    with access.writing() as session:
        now = _target(session, access.id, owner, pointer)
        then = replace(now, document=as_object(parse(seen))) if seen else now
        limits.check_json([pointer, then.document])
        followed = Moves(then.document, now.document).follow(pointer)
        row = threads.add(session, access.id, owner, followed, then.value)
        add_comment(session, access, row, new)
        return row.id


@idempotent
def reply(access: Access, thread_id: str, new: NewComment) -> None:
    with access.writing() as session:
        row = threads.get(session, access.id, thread_id)
        row.is_resolved = False
        # What someone's agent has answered, they have not yet seen.
        if access.user.agent is None:
            threads.clear_notices(session, row.id, access.user.id)
        add_comment(session, access, row, new)


def add_comment(session: Session, access: Access, row: ThreadRow, new: NewComment) -> str:
    user = access.user
    user.limits.require(TokenScope.SUGGEST)
    comment = CommentRow(
        thread_id=row.id, author_id=user.id, agent=user.agent, body="", edit=new.edit
    )
    if new.suggestion is not None and new.suggestion != new.replaces:
        limits.check_json([new.suggestion, new.replaces])
        if not _target(session, access.id, row.owner, row.pointer).text_pointer:
            raise BadInput(Message("There is no text here to replace."))
        is_name = row.pointer == "/definition/name"
        comment.suggestion = editing.as_name(new.suggestion) if is_name else new.suggestion
        comment.replaces = new.replaces
    # A reply notifies earlier authors. A new thread or a suggestion notifies editors and owners.
    recipients = {earlier.author_id for earlier in row.comments}
    if not recipients or comment.suggestion is not None:
        recipients |= members.editor_ids(session, access.id)
    _set_body(comment, new.body)
    threads.add_comment(session, comment)
    # The inbox counts suggested edits together, since an agent may send hundreds.
    _notify(session, access, comment, set() if new.edit else recipients)
    mentions.announce_new(session, access, new.body, row.id)
    return comment.id


def _set_body(comment: CommentRow, body: str) -> None:
    if not body.strip() and comment.suggestion is None and comment.edit is None:
        raise BadInput(Message("Write a comment, or change the suggested text."))
    if len(body) > MAX_COMMENT:
        raise TooLarge(Message("A comment may be at most 10,000 characters long."))
    comment.body = body


def _notify(session: Session, access: Access, comment: CommentRow, recipients: set[str]) -> None:
    mentioned = mentions.recipient_ids(session, access, comment.body)
    writer = {access.user.id} if comment.agent is None else set()
    for user_id in (recipients | mentioned) - writer:
        threads.put_notice(session, user_id, comment.id, is_mention=user_id in mentioned)


def _own_comment(session: Session, access: Access, comment_id: str) -> tuple[ThreadRow, CommentRow]:
    row, comment = threads.get_comment(session, access.id, comment_id)
    if comment.author_id != access.user.id:
        raise Forbidden(Message("Only its author can change a comment."))
    access.user.limits.require(TokenScope.SUGGEST)
    if comment.agent is None:
        access.user.require_in_person()
    return row, comment


def get_own_comment(access: Access, comment_id: str) -> Comment:
    with access.database.reading() as session:
        return Comment.of(_own_comment(session, access, comment_id)[1])


def edit_comment(access: Access, comment_id: str, body: str) -> None:
    """A suggestion stays as it is, since an editor may be about to apply what they read."""
    with access.writing() as session:
        _, comment = _own_comment(session, access, comment_id)
        earlier = comment.body
        _set_body(comment, body)
        comment.is_edited = True
        mentions.announce_new(session, access, body, comment.thread_id, earlier)
        _notify(session, access, comment, set())


@idempotent
def delete(access: Access, comment_id: str) -> None:
    with access.writing() as session:
        row, comment = _own_comment(session, access, comment_id)
        threads.remove_comment(session, row, comment)


def set_resolved(access: Access, thread_id: str, is_resolved: bool) -> None:
    with access.writing() as session:
        row = threads.get(session, access.id, thread_id)
        if is_resolved and with_targets(session, access, [row])[0].has_open_edit:
            raise Conflict(Message("Accept or reject the suggested edit first."))
        row.is_resolved = is_resolved
        if is_resolved:
            threads.clear_notices(session, thread_id, access.user.id)


def dismiss(access: Access, thread_id: str) -> None:
    with access.writing() as session:
        threads.clear_notices(
            session, threads.get(session, access.id, thread_id).id, access.user.id
        )
