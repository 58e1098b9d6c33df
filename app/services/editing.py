"""Applies edits to tools and toolsets."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from app.formats.design_file import KEYS_BESIDE_HEADER, KEYS_BESIDE_NOTES
from app.services.access import Access
from app.spec import edits, limits, pointers, prompts
from app.spec.design import Header, Tool
from app.spec.edits import HEADER, NOT_AN_EDIT, Changes, Edit, Rename
from app.spec.errors import BadInput, TooLarge
from app.spec.jsontext import JsonObject, as_list, parse
from app.spec.message import Message
from app.store import tools
from app.store.draft import Draft
from app.store.tables.drafts import ToolRow
from app.text.words import composed

_ARGUMENTS = "/definition/inputSchema/properties"

# An edit is worked out from the stored document, inside the transaction that saves it.
Intent: TypeAlias = Callable[[JsonObject], Edit]


@dataclass(frozen=True)
class Saved:
    # The last edit, and the document that it left.
    edit: Edit = field(default_factory=list)
    document: JsonObject = field(default_factory=dict)
    undo: Changes = field(default_factory=list)


def edit(access: Access, owner: str, intent: Intent) -> Saved:
    """`owner` is a tool's id, or `HEADER` for the toolset's own fields."""
    with access.drafting() as draft:
        return save(draft, owner, intent)


def replay(access: Access, changes: Changes) -> Saved:
    last, undo = Saved(), []
    with access.drafting() as draft:
        for owner, step in changes:
            last = save(draft, owner, exactly(step), may_share_name=True)
            undo += last.undo
    return Saved(last.edit, last.document, undo[::-1])


def edit_as_json(access: Access, tool_id: str, text: str, base: str) -> Saved:
    """Save what differs from `base`. Text that does not parse is kept aside, to be mended."""
    with access.drafting() as draft:
        row = draft.row(tool_id)
        try:
            definition = parse(text)
        except TooLarge:
            raise
        except BadInput:
            row.unparsed, row.unparsed_base = text, base
            return Saved()
        limits.check_definition(definition)
        row.unparsed = row.unparsed_base = None
        difference = edits.between(parse(base), definition, "/definition")
        return _save_tool(draft, row, exactly(difference), may_share_name=True)


def discard_unparsed(access: Access, tool_id: str) -> None:
    with access.drafting() as draft:
        row = draft.row(tool_id)
        row.unparsed = row.unparsed_base = None


def as_name(typed: str) -> str:
    if not typed.strip():
        raise BadInput(Message("A name cannot be empty."))
    return composed(typed.strip())


def exactly(edit: Edit) -> Intent:
    return lambda _: edit


def save(draft: Draft, owner: str, intent: Intent, may_share_name: bool = False) -> Saved:
    """Typed as JSON, or undone, a name may pass through those of other tools on its way."""
    if owner == HEADER:
        return _save_header(draft, intent)
    return _save_tool(draft, draft.row(owner), intent, may_share_name)


def _save_tool(draft: Draft, row: ToolRow, intent: Intent, may_share_name: bool) -> Saved:
    old = tools.tool_of(row)
    edit = intent(old.document)
    document, inverse = edits.apply(old.document, edit)
    notes = document.get("notes")
    if "definition" not in document or not isinstance(notes, dict) or KEYS_BESIDE_NOTES & {*notes}:
        raise BadInput(NOT_AN_EDIT)
    limits.check_definition(document["definition"])
    limits.check_json(notes)
    new = Tool(document["definition"], notes, row.id)
    if new.name != old.name:
        _follow_rename(draft, old, new, may_share_name)
    _follow_argument_renames(draft, new, edit)
    draft.save_tool(row, new)
    return Saved(edit, document, [(row.id, inverse)] if inverse else [])


def _follow_rename(draft: Draft, old: Tool, new: Tool, may_share_name: bool) -> None:
    others = {entry.name for entry in draft.entries() if entry.id != old.id}
    if new.name and new.name in others and not may_share_name:
        raise BadInput(Message("The name `{name}` is already in use here.", name=new.name))
    # While two tools share a name, nothing says which of them a prompt expects.
    if others.isdisjoint((old.name, new.name)):
        draft.save_header(
            Header(prompts.with_tool_renamed(draft.header.fields, old.name, new.name))
        )


def _follow_argument_renames(draft: Draft, tool: Tool, edit: Edit) -> None:
    for step in edit:
        if isinstance(step, Rename) and pointers.parent(step.pointer) == _ARGUMENTS:
            old = pointers.last_key(step.pointer)
            fields = prompts.with_argument_renamed(draft.header.fields, tool.name, old, step.to)
            draft.save_header(Header(fields))


def _save_header(draft: Draft, intent: Intent) -> Saved:
    old = draft.header.fields
    edit = intent(old)
    fields, inverse = edits.apply(old, edit)
    if KEYS_BESIDE_HEADER & {*fields}:
        raise BadInput(NOT_AN_EDIT)
    limits.check_json(fields)
    limits.check_prompt_count(len(as_list(fields.get(prompts.KEY))))
    draft.save_header(Header(fields))
    return Saved(edit, fields, [(HEADER, inverse)] if inverse else [])
