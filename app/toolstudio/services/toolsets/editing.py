"""Applies edits to tools and toolsets."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from toolstudio.analysis.text.words import nfc
from toolstudio.db import tools
from toolstudio.db.draft import Draft
from toolstudio.db.tables.drafts import ToolRow
from toolstudio.design import edits, limits
from toolstudio.design.edits import NOT_AN_EDIT, TOOLSET, Changes, Edit, Rename
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.errors import BadInput, TooLarge
from toolstudio.formats.design_file import RESERVED_NOTES_KEYS, RESERVED_SETTINGS_KEYS
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import JsonObject
from toolstudio.services.auth.access import Access

_ARGUMENTS = "/definition/inputSchema/properties"

# An edit is worked out from the stored document, inside the transaction that saves it.
EditBuilder: TypeAlias = Callable[[JsonObject], Edit]


@dataclass(frozen=True)
class SaveResult:
    # The last edit, and the document that it left.
    edit: Edit = field(default_factory=list)
    document: JsonObject = field(default_factory=dict)
    undo: Changes = field(default_factory=list)


def edit(access: Access, owner: str, intent: EditBuilder) -> SaveResult:
    """`owner` is a tool's id, or `HEADER` for the toolset's own fields."""
    with access.drafting() as draft:
        return save(draft, owner, intent)


def replay(access: Access, changes: Changes) -> SaveResult:
    last, undo = SaveResult(), []
    with access.drafting() as draft:
        for owner, step in changes:
            last = save(draft, owner, exactly(step), may_share_name=True)
            undo += last.undo
    return SaveResult(last.edit, last.document, undo[::-1])


def edit_as_json(access: Access, tool_id: str, text: str, base: str) -> SaveResult:
    """Save what differs from `base`. Text that does not parse is kept aside, to be mended."""
    with access.drafting() as draft:
        row = draft.row(tool_id)
        try:
            definition = parse(text)
        except TooLarge:
            raise
        except BadInput:
            row.unparsed, row.unparsed_base = text, base
            return SaveResult()
        limits.check_definition(definition)
        row.unparsed = row.unparsed_base = None
        difference = edits.edit_between(parse(base), definition, "/definition")
        return _save_tool(draft, row, exactly(difference), may_share_name=True)


def discard_unparsed(access: Access, tool_id: str) -> None:
    with access.drafting() as draft:
        row = draft.row(tool_id)
        row.unparsed = row.unparsed_base = None


def as_name(typed: str) -> str:
    if not typed.strip():
        raise BadInput(Message("A name cannot be empty."))
    return nfc(typed.strip())


def exactly(edit: Edit) -> EditBuilder:
    return lambda _: edit


def save(draft: Draft, owner: str, intent: EditBuilder, may_share_name: bool = False) -> SaveResult:
    """Typed as JSON, or undone, a name may pass through those of other tools on its way."""
    if owner == TOOLSET:
        return _save_settings(draft, intent)
    return _save_tool(draft, draft.row(owner), intent, may_share_name)


def _save_tool(draft: Draft, row: ToolRow, intent: EditBuilder, may_share_name: bool) -> SaveResult:
    old = tools.tool_of(row)
    edit = intent(old.document)
    document, inverse = edits.apply(old.document, edit)
    notes = document.get("notes")
    if (
        "definition" not in document
        or not isinstance(notes, dict)
        or RESERVED_NOTES_KEYS & {*notes}
    ):
        raise BadInput(NOT_AN_EDIT)
    limits.check_definition(document["definition"])
    limits.check_json(notes)
    new = Tool.from_document(document, row.id)
    if new.name != old.name:
        _follow_rename(draft, old, new, may_share_name)
    _follow_argument_renames(draft, new, edit)
    draft.save_tool(row, new)
    return SaveResult(edit, document, [(row.id, inverse)] if inverse else [])


def _follow_rename(draft: Draft, old: Tool, new: Tool, may_share_name: bool) -> None:
    others = {entry.name for entry in draft.entries() if entry.id != old.id}
    if new.name and new.name in others and not may_share_name:
        raise BadInput(Message("The name `{name}` is already in use here.", name=new.name))
    # While two tools share a name, nothing says which of them a prompt expects.
    if others.isdisjoint((old.name, new.name)):
        settings = draft.settings
        renamed = [prompt.with_tool_renamed(old.name, new.name) for prompt in settings.prompts]
        draft.save_settings(settings.with_prompts(renamed))


def _follow_argument_renames(draft: Draft, tool: Tool, edit: Edit) -> None:
    for step in edit:
        if isinstance(step, Rename) and pointers.parent(step.pointer) == _ARGUMENTS:
            old = pointers.last_key(step.pointer)
            settings = draft.settings
            renamed = [p.with_argument_renamed(tool.name, old, step.to) for p in settings.prompts]
            draft.save_settings(settings.with_prompts(renamed))


def _save_settings(draft: Draft, intent: EditBuilder) -> SaveResult:
    old = draft.settings.stored
    edit = intent(old)
    fields, inverse = edits.apply(old, edit)
    if RESERVED_SETTINGS_KEYS & {*fields}:
        raise BadInput(NOT_AN_EDIT)
    limits.check_json(fields)
    limits.check_prompt_count(len(ToolsetSettings(fields).prompts))
    draft.save_settings(ToolsetSettings(fields))
    return SaveResult(edit, fields, [(TOOLSET, inverse)] if inverse else [])
