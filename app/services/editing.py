"""The one write path for the content of tools and toolsets."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from sqlmodel import Session

from app.formats.design_file import KEYS_BESIDE_HEADER, KEYS_BESIDE_NOTES
from app.spec import edits, limits, renames
from app.spec.design import Header, Tool
from app.spec.edits import HEADER, NOT_AN_EDIT, Changes, Edit
from app.spec.errors import BadInput, TooLarge
from app.spec.jsontext import JsonObject, parse
from app.store import tools, toolsets
from app.store.database import Database
from app.store.tables import ToolRow, ToolsetRow

# An edit is worked out from the stored document, inside the transaction that saves it.
Intent: TypeAlias = Callable[[JsonObject], Edit]


@dataclass(frozen=True)
class Saved:
    # The last edit, and the document that it left.
    edit: Edit = field(default_factory=list)
    document: JsonObject = field(default_factory=dict)
    undo: Changes = field(default_factory=list)


def edit(database: Database, toolset_id: str, owner: str, intent: Intent) -> Saved:
    """`owner` is a tool's id, or `HEADER` for the toolset's own fields."""
    with database.writing() as session:
        return _save(session, toolsets.get(session, toolset_id), owner, intent)


def replay(database: Database, toolset_id: str, changes: Changes) -> Saved:
    last, undo = Saved(), []
    with database.writing() as session:
        toolset = toolsets.get(session, toolset_id)
        for owner, step in changes:
            last = _save(session, toolset, owner, _exactly(step))
            undo += last.undo
    return Saved(last.edit, last.document, undo[::-1])


def edit_as_json(database: Database, toolset_id: str, tool_id: str, text: str, base: str) -> Saved:
    """Save what differs from `base`. Text that does not parse is kept aside, to be mended."""
    with database.writing() as session:
        toolset, row = toolsets.get(session, toolset_id), tools.get(session, toolset_id, tool_id)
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
        return _save_tool(session, toolset, row, _exactly(difference))


def discard_unparsed(database: Database, toolset_id: str, tool_id: str) -> None:
    with database.writing() as session:
        row = tools.get(session, toolsets.get(session, toolset_id).id, tool_id)
        row.unparsed = row.unparsed_base = None


def _exactly(edit: Edit) -> Intent:
    return lambda _: edit


def _save(session: Session, toolset: ToolsetRow, owner: str, intent: Intent) -> Saved:
    if owner == HEADER:
        return _save_header(toolset, intent)
    return _save_tool(session, toolset, tools.get(session, toolset.id, owner), intent)


def _save_tool(session: Session, toolset: ToolsetRow, row: ToolRow, intent: Intent) -> Saved:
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
        _carry_prompts(session, toolset, old, new)
    tools.save(row, new)
    toolsets.touch(toolset)
    return Saved(edit, document, [(row.id, inverse)] if inverse else [])


def _carry_prompts(session: Session, toolset: ToolsetRow, old: Tool, new: Tool) -> None:
    others = {entry.name for entry in tools.entries(session, toolset.id) if entry.id != old.id}
    # While two tools share a name, nothing says which of them a prompt expects.
    if others.isdisjoint((old.name, new.name)):
        fields = renames.with_tool_renamed(toolsets.header_of(toolset).fields, old.name, new.name)
        toolsets.save_header(toolset, Header(fields))


def _save_header(toolset: ToolsetRow, intent: Intent) -> Saved:
    old = toolsets.header_of(toolset).fields
    edit = intent(old)
    fields, inverse = edits.apply(old, edit)
    if KEYS_BESIDE_HEADER & {*fields}:
        raise BadInput(NOT_AN_EDIT)
    limits.check_json(fields)
    toolsets.save_header(toolset, Header(fields))
    return Saved(edit, fields, [(HEADER, inverse)] if inverse else [])
