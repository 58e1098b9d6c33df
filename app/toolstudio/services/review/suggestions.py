"""Edits that wait for a person to accept them.

A suggestion is a comment that carries an edit, or a new text for its thread's field. So it can be
discussed like any comment. Accepting it applies a bulk edit, which has a preview and an undo.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlmodel import Session

from toolstudio.bulk.parts import covers, parts_of
from toolstudio.bulk.tools import ContentEdit, EditSequence, EditTools, set_values
from toolstudio.db import threads
from toolstudio.db.enums import Role, SuggestionState, TokenScope
from toolstudio.db.tables.comments import CommentRow, ThreadRow
from toolstudio.design.edits import TOOLSET
from toolstudio.design.toolset import Design
from toolstudio.errors import Conflict, StudioError, TooLarge
from toolstudio.i18n.message import Message, Translate
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT
from toolstudio.services.auth.access import Access
from toolstudio.services.idempotency import idempotent
from toolstudio.services.review import comments
from toolstudio.services.review.comments import NewComment, Thread
from toolstudio.services.review.records import Comment
from toolstudio.services.toolsets import bulk_edits, toolsets
from toolstudio.services.toolsets.bulk_edits import BulkPreview

MOST_OPEN, _LONGEST_EDIT = 500, 200_000
_DECIDED = Message("This suggestion is no longer open.")


@dataclass(frozen=True)
class Suggestion:
    thread: Thread
    comment: Comment

    def edit(self) -> ContentEdit:
        if self.comment.edit:
            return self.comment.edit
        target, text = self.thread.target, self.comment.suggestion
        if target.text_pointer is None or target.text not in (self.comment.replaces, text):
            raise Conflict(Message("The text has changed since this was suggested."))
        is_done = not text and pointers.find(target.document, target.text_pointer) is ABSENT
        values = {} if is_done else {target.text_pointer: text or ABSENT}
        return EditTools(changes={target.owner: set_values(target.document, values)})


@dataclass(frozen=True)
class SuggestionsPreview:
    # None if all of them are stale.
    preview: BulkPreview | None
    included: list[Suggestion]
    # Those that no longer fit the draft, or an earlier one among them, and why.
    left_out: list[tuple[Suggestion, Message]]


def _open_in(session: Session, access: Access) -> list[Suggestion]:
    found = [
        Suggestion(thread, comment)
        for thread in comments.with_targets(session, access, threads.unresolved(session, access.id))
        for comment in thread.comments
        if comment.state is SuggestionState.OPEN
    ]
    return sorted(found, key=lambda it: it.comment.created_at)


def list_open(access: Access) -> list[Suggestion]:
    """The oldest first, which is the order that they are applied in."""
    with access.database.reading() as session:
        return _open_in(session, access)


def _rows(
    session: Session, access: Access, ids: Collection[str]
) -> list[tuple[ThreadRow, CommentRow]]:
    rows = [threads.get_comment(session, access.id, each) for each in set(ids)]
    return sorted(rows, key=lambda pair: pair[1].created_at)


def _chosen(session: Session, access: Access, ids: Collection[str]) -> list[Suggestion]:
    rows = _rows(session, access, ids)
    found = comments.with_targets(session, access, [thread for thread, _ in rows])
    return [Suggestion(it, Comment.of(row)) for it, (_, row) in zip(found, rows, strict=True)]


def add(access: Access, edit: ContentEdit, reason: str) -> str:
    """Returns its id. It replaces its author's open suggestions for the same places.

    Sending the very same edit again changes nothing, so an agent may retry.
    """
    access.user.limits.require(TokenScope.SUGGEST)
    stored = EditSequence.of([edit]).model_dump_json()
    if len(stored) > _LONGEST_EDIT:
        raise TooLarge(Message("A suggestion may be at most 200,000 characters long."))
    with access.writing() as session:
        waiting = _open_in(session, access)
        earlier = [it.comment for it in waiting if _is_replaced(it.comment, access, edit)]
        for comment in (each for each in earlier if each.stored_edit == stored):
            return comment.id
        if len(waiting) - len(earlier) >= MOST_OPEN:
            raise TooLarge(Message("500 suggestions are open. Someone must decide on them first."))
        replaced = _rows(session, access, [comment.id for comment in earlier])
        for _, row in replaced:
            row.dropped_as = SuggestionState.REPLACED
        for thread, _ in replaced[:-1]:
            _resolve_if_settled(thread)
        # It joins the thread of the last one, which may hold the objection that it answers.
        thread = (
            replaced[-1][0] if replaced else threads.add(session, access.id, _owner(edit), "", "")
        )
        return comments.add_comment(session, access, thread, NewComment(reason, edit=stored))


def _is_replaced(earlier: Comment, access: Access, edit: ContentEdit) -> bool:
    is_own = (earlier.author.id, earlier.author.agent) == (access.user.id, access.user.agent)
    return is_own and earlier.edit is not None and covers(edit, earlier.edit)


def _owner(edit: ContentEdit) -> str:
    """The tool that an edit is about, if it is about just one."""
    tools = {part.owner for part in parts_of(edit)} - {TOOLSET}
    return tools.pop() if len(tools) == 1 else TOOLSET


def _resolve_if_settled(thread: ThreadRow) -> None:
    states = [Comment.of(row).state for row in thread.comments]
    thread.is_resolved = thread.is_resolved or SuggestionState.OPEN not in states


def _tried(
    access: Access, design: Design, it: Suggestion, translate: Translate
) -> Design | Message:
    """Returns the design that a suggestion makes, or why it cannot be applied."""
    if it.comment.state is not SuggestionState.OPEN:
        return _DECIDED
    try:
        return bulk_edits.run_on(access.id, design, it.edit(), translate).result.design
    except StudioError as refusal:
        return refusal.message


def stale(access: Access, listed: Sequence[Suggestion], translate: Translate) -> dict[str, Message]:
    """Says why each of these that no longer fits the draft does not, by its id."""
    design = toolsets.load(access)
    tried = ((it.comment.id, _tried(access, design, it, translate)) for it in listed)
    return {key: outcome for key, outcome in tried if isinstance(outcome, Message)}


def preview(access: Access, ids: Collection[str], translate: Translate) -> SuggestionsPreview:
    with access.database.reading() as session:
        chosen = _chosen(session, access, ids)
    included, left_out = [], []
    draft = design = toolsets.load(access)
    for each in chosen:
        if isinstance(outcome := _tried(access, design, each, translate), Message):
            left_out.append((each, outcome))
        else:
            included.append(each)
            design = outcome
    made = bulk_edits.run_on(access.id, draft, _together(included), translate) if included else None
    return SuggestionsPreview(made, included, left_out)


def _together(chosen: list[Suggestion]) -> EditSequence:
    return EditSequence.of(each.edit() for each in chosen)


@idempotent
def accept(
    access: Access, ids: Collection[str], translate: Translate, seen: str | None
) -> int | None:
    """Applies all of them as one revision, or none. `seen` is the fingerprint of their preview."""
    access.user.require_in_person()
    with access.drafting() as draft:
        chosen = _chosen(draft.session, access, ids)
        if not chosen or any(it.comment.state is not SuggestionState.OPEN for it in chosen):
            raise Conflict(_DECIDED)
        revision = bulk_edits.apply_in(draft, _together(chosen), translate, seen)
        for thread, row in _rows(draft.session, access, ids):
            row.is_applied = thread.is_resolved = True
            threads.clear_notices(draft.session, thread.id, access.user.id)
        return revision


def reject(access: Access, ids: Collection[str]) -> None:
    """One that someone has accepted meanwhile stays accepted."""
    access.user.require_in_person()
    with access.writing(Role.EDITOR) as session:
        for thread, row in _rows(session, access, ids):
            if Comment.of(row).state is SuggestionState.OPEN:
                row.dropped_as = SuggestionState.REJECTED
                _resolve_if_settled(thread)
