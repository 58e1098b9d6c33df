"""Previews a bulk edit, applies it as a revision of its own, and undoes such a revision."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b

from toolstudio.bulk.edit import BulkContext, BulkEdit, BulkResult, CommentPlace
from toolstudio.db import import_bases, revisions, threads
from toolstudio.db.draft import Draft
from toolstudio.design import limits
from toolstudio.design.merge.revert import reverted
from toolstudio.design.toolset import Design
from toolstudio.errors import Conflict
from toolstudio.i18n.message import Message, Translate
from toolstudio.schema.json_values import compact
from toolstudio.services.auth.access import Access
from toolstudio.services.idempotency import idempotent
from toolstudio.services.review.comparison import RevisionComparison, compare_designs
from toolstudio.services.toolsets import editing, toolsets
from toolstudio.services.toolsets.analysis_cache import analyse_cached


@dataclass(frozen=True)
class BulkPreview:
    toolset_id: str
    old: Design
    result: BulkResult

    @property
    def designs(self) -> tuple[Design, Design]:
        return self.old, self.result.design

    @cached_property
    def comparison(self) -> RevisionComparison:
        return compare_designs(self.toolset_id, *self.designs)

    @cached_property
    def fingerprint(self) -> str:
        """Covers only what changes, so that a colleague's edit elsewhere does not spoil it."""
        untouched = {*map(id, self.old.tools)} & {*map(id, self.result.design.tools)}
        old, new = (
            {compact(tool.document) for tool in design.tools if id(tool) not in untouched}
            for design in self.designs
        )
        settings = [design.settings.stored for design in self.designs]
        changed = [sorted(old ^ new), settings if settings[0] != settings[1] else None]
        return blake2b(compact(changed).encode(), digest_size=8).hexdigest()


def open_context(access: Access, translate: Translate) -> BulkContext:
    """For a form that suggests an edit."""
    return BulkContext(toolsets.load(access), translate, analyse_cached)


def preview(access: Access, edit: BulkEdit, translate: Translate) -> BulkPreview:
    return run_on(access.id, toolsets.load(access), edit, translate)


def run_on(toolset_id: str, design: Design, edit: BulkEdit, translate: Translate) -> BulkPreview:
    result = edit.run(BulkContext(design, translate, analyse_cached))
    limits.check_tool_count(len(result.design.tools))
    editing.check_settings(result.design.settings.stored)
    unchanged = {id(tool) for tool in design.tools}
    for tool in (tool for tool in result.design.tools if id(tool) not in unchanged):
        editing.checked_tool(tool.document, tool.id)
    return BulkPreview(toolset_id, design, result)


@idempotent
def apply(access: Access, edit: BulkEdit, translate: Translate, seen: str | None) -> int | None:
    """Returns its revision, if it changed anything. `seen` is the fingerprint of its preview."""
    with access.drafting() as draft:
        return apply_in(draft, edit, translate, seen)


def apply_in(draft: Draft, edit: BulkEdit, translate: Translate, seen: str | None) -> int | None:
    made = run_on(draft.toolset.id, draft.design(), edit, translate)
    if seen not in (None, made.fingerprint):
        raise Conflict(Message("The toolset has changed since this preview. Open it again."))
    return store_result(draft, made.result)


def store_result(draft: Draft, result: BulkResult) -> int | None:
    """The edit must have been run on the draft as it is now."""
    return _store(draft, result.design, lambda _, place: result.follow_comment(place))


@idempotent
def undo(access: Access, number: int) -> int | None:
    """Takes back what one revision did, unless that would undo a later edit."""
    with access.drafting() as draft:
        moved = json.loads(revisions.get(draft.session, access.id, number).moved_threads or "{}")
        if number == 1:
            return None
        before, after = (
            revisions.design(draft.session, access.id, n) for n in (number - 1, number)
        )
        design = reverted(draft.design(), before, after)
        import_bases.forget(draft.session, access.id, number)
        return _store(draft, design, lambda thread_id, _: moved.get(thread_id))


def _store(
    draft: Draft, design: Design, follow_comment: Callable[[str, CommentPlace], CommentPlace | None]
) -> int | None:
    previous, rows = draft.seal(), threads.of_toolset(draft.session, draft.toolset.id)
    places = {row.id: (row.owner, row.pointer) for row in rows}
    draft.replace_design(design)
    if draft.seal() == previous:
        return None
    for row in rows:
        row.owner, row.pointer = follow_comment(row.id, places[row.id]) or (row.owner, row.pointer)
    moved = {row.id: places[row.id] for row in rows if places[row.id] != (row.owner, row.pointer)}
    draft.revision.moved_threads = compact(moved) if moved else None
    return draft.revision.number
