"""Adding, arranging, moving and deleting the tools of a toolset."""

from collections.abc import Collection
from dataclasses import replace

from sqlmodel import Session

from app.services import toolsets as toolset_service
from app.spec.design import Design, Header, Tool, blank_definition, new_id, unused_name
from app.spec.errors import BadInput
from app.spec.message import Message
from app.store import tools, toolsets
from app.store.database import Database
from app.store.tables import now


def add_blank(database: Database, toolset_id: str) -> str:
    with database.writing() as session:
        return _add(session, toolset_id, [Tool(blank_definition("new_tool"))])[0]


def duplicate(database: Database, toolset_id: str, tool_id: str) -> str:
    with database.writing() as session:
        original = tools.tool_of(tools.get(session, toolset_id, tool_id))
        [copy_id] = _add(session, toolset_id, [original])
        order = [entry.id for entry in tools.entries(session, toolset_id)]
        _place(session, toolset_id, copy_id, order.index(tool_id) + 1)
        return copy_id


def reorder(database: Database, toolset_id: str, tool_id: str, position: int) -> None:
    with database.writing() as session:
        toolsets.touch(toolsets.get(session, toolset_id))
        _place(session, toolset_id, tools.get(session, toolset_id, tool_id).id, position)


def set_deleted(database: Database, toolset_id: str, ids: Collection[str], deleted: bool) -> None:
    with database.writing() as session:
        toolsets.touch(toolsets.get(session, toolset_id))
        for tool_id in ids:
            tools.get(session, toolset_id, tool_id, deleted=True).deleted_at = (
                now() if deleted else None
            )
        tools.check_room(session, toolset_id, 0)


def transfer(
    database: Database, source_id: str, ids: Collection[str], target: str | Header, *, move: bool
) -> str:
    """Copy or move tools to a toolset, given by its id or as a new one. Returns its id."""
    if not ids:
        raise BadInput(Message("Select at least one tool first."))
    with database.writing() as session:
        source = toolsets.get(session, source_id)
        rows = tools.selected(session, source_id, ids)
        if isinstance(target, Header):
            target = toolset_service.add(session, Design(target, []), "")
        chosen = [tools.tool_of(row) for row in rows]
        if move:
            toolsets.touch(source)
            for row in rows:
                row.deleted_at = now()
        _add(session, target, chosen)
        return target


def _add(session: Session, toolset_id: str, originals: list[Tool]) -> list[str]:
    """Append copies, numbering any whose name is in use."""
    toolsets.touch(toolsets.get(session, toolset_id))
    taken = {entry.name for entry in tools.entries(session, toolset_id)}
    copies = []
    for tool in originals:
        name = unused_name(tool.name, taken)
        taken.add(name)
        definition = tool.definition | {"name": name} if tool.name else tool.definition
        copies.append(replace(tool, definition=definition, id=new_id()))
    tools.append(session, toolset_id, copies)
    return [copy.id for copy in copies]


def _place(session: Session, toolset_id: str, tool_id: str, position: int) -> None:
    order = [entry.id for entry in tools.entries(session, toolset_id) if entry.id != tool_id]
    order.insert(max(min(position, len(order)), 0), tool_id)
    tools.arrange(session, toolset_id, order)


def listed(database: Database, toolset_id: str, *, deleted: bool = False) -> list[tools.Entry]:
    with database.reading() as session:
        return (tools.deleted_entries if deleted else tools.entries)(session, toolset_id)


def require_unused(database: Database, toolset_id: str, tool_id: str, name: str) -> None:
    if any(entry.name == name and entry.id != tool_id for entry in listed(database, toolset_id)):
        raise BadInput(Message("The name `{name}` is already in use here.", name=name))
