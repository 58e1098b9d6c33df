"""Applies an edit to a tool or to the toolset's settings. Every edit is saved through here."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeAlias

from toolstudio.analysis.text.words import nfc
from toolstudio.db import tools
from toolstudio.db.draft import Draft
from toolstudio.db.tools import StoredTool
from toolstudio.design import edits, limits
from toolstudio.design.edits import NOT_AN_EDIT, TOOLSET, Changes, Edit
from toolstudio.design.links.spread import Spread
from toolstudio.design.references.moves import Moves
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.errors import BadInput
from toolstudio.formats.design_file import RESERVED_NOTES_KEYS, RESERVED_SETTINGS_KEYS
from toolstudio.i18n.message import Message
from toolstudio.runtime.notes import Convention
from toolstudio.schema.json_values import JsonObject
from toolstudio.services.auth.access import Access
from toolstudio.services.toolsets import unparsed
from toolstudio.services.toolsets.references import (
    follow_addresses,
    follow_change,
    follow_convention,
)

# An edit is worked out from the stored document, inside the transaction that saves it.
EditBuilder: TypeAlias = Callable[[JsonObject], Edit]


@dataclass(frozen=True)
class AppliedEdit:
    before: JsonObject
    after: JsonObject
    undo: Changes
    # None for the settings.
    moves: Moves | None = None


def edit(access: Access, owner: str, build: EditBuilder) -> AppliedEdit:
    """`owner` is a tool's id, or `TOOLSET` for the toolset's settings."""
    with access.drafting() as draft:
        return save(draft, owner, build)


def save(draft: Draft, owner: str, build: EditBuilder, may_share_name: bool = False) -> AppliedEdit:
    """`may_share_name` is for JSON that is being typed, where a name may pass through another's."""
    applied = save_alone(draft, owner, build, may_share_name)
    if owner == TOOLSET:
        old, new = ToolsetSettings(applied.before), ToolsetSettings(applied.after)
        undo_following = replay(draft, follow_addresses(draft, old, new))
    else:
        undo_following = _follow_links(draft, [applied])
    return replace(applied, undo=undo_following + applied.undo)


def save_alone(
    draft: Draft, owner: str, build: EditBuilder, may_share_name: bool = False
) -> AppliedEdit:
    """The edit does not reach what is linked to the tool."""
    if owner == TOOLSET:
        return _save_settings(draft, build)
    return _save_tool(draft, draft.row(owner), build, may_share_name)


def replay(draft: Draft, changes: Changes, follows_links: bool = False) -> Changes:
    """Applies changes that were worked out earlier, and returns those that undo them.

    An undo does not follow links, since it already lists every tool that its edit reached.
    """
    # The settings go first. A renamed field looks at them to see if its old name is still in use.
    ordered = sorted(changes, key=lambda change: change[0] != TOOLSET)
    applied = [save_alone(draft, at, exactly(step), may_share_name=True) for at, step in ordered]
    undo = [change for each in reversed(applied) for change in each.undo]
    return _follow_links(draft, applied) + undo if follows_links else undo


def _follow_links(draft: Draft, applied: list[AppliedEdit]) -> Changes:
    """Returns the changes that undo it."""
    spread = Spread(each.moves for each in applied if each.moves)
    linked = {
        tool.id: tool
        for link in spread.links
        for tool in tools.containing(draft.session, draft.toolset.id, link)
    }
    changes = [(tool.id, edit) for tool in linked.values() if (edit := spread.edit_for(tool))]
    return replay(draft, changes)


def exactly(edit: Edit) -> EditBuilder:
    return lambda _: edit


def as_name(typed: str) -> str:
    if not typed.strip():
        raise BadInput(Message("A name cannot be empty."))
    return nfc(typed.strip())


def _save_tool(
    draft: Draft, row: StoredTool, build: EditBuilder, may_share_name: bool
) -> AppliedEdit:
    old = tools.tool_of(row)
    before = old.document | unparsed.read(row)
    edit = build(before)
    after, inverse = edits.apply(before, edit)
    new = checked_tool(after, row.id)
    if new.name and new.name != old.name and not may_share_name:
        _require_unused_name(draft, new.name)
    moves = Moves(old.document, new.document, edit)
    if after.get(unparsed.KEY) != before.get(unparsed.KEY):
        unparsed.write(draft, row.id, after)
    draft.save_tool(row, follow_change(draft, old, new, moves), moves)
    return AppliedEdit(before, after, [(row.id, inverse)] if inverse else [], moves)


def checked_tool(document: JsonObject, tool_id: str) -> Tool:
    notes = document.get("notes")
    if (
        "definition" not in document
        or not isinstance(notes, dict)
        or RESERVED_NOTES_KEYS & {*notes}
    ):
        raise BadInput(NOT_AN_EDIT)
    limits.check_definition(document["definition"])
    limits.check_json(notes)
    return Tool.from_document(document, tool_id)


def _require_unused_name(draft: Draft, name: str) -> None:
    if any(entry.name == name for entry in draft.entries()):
        raise BadInput(Message("The name `{name}` is already in use here.", name=name))


def check_settings(stored: JsonObject) -> None:
    if RESERVED_SETTINGS_KEYS & {*stored}:
        raise BadInput(NOT_AN_EDIT)
    limits.check_json(stored)
    limits.check_prompt_count(len(ToolsetSettings(stored).prompts))


def _save_settings(draft: Draft, build: EditBuilder) -> AppliedEdit:
    before = draft.settings.stored
    after, inverse = edits.apply(before, build(before))
    check_settings(after)
    draft.save_settings(ToolsetSettings(after))
    old, new = (ToolsetSettings(each).convention or Convention() for each in (before, after))
    follow_convention(draft, old, new)
    return AppliedEdit(before, after, [(TOOLSET, inverse)] if inverse else [])
