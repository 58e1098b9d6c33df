"""Adding, arranging, moving and deleting the tools of a toolset."""

from collections.abc import Collection
from dataclasses import replace

from toolstudio.db import tools
from toolstudio.db.draft import Draft
from toolstudio.design.naming import new_id, unused_name
from toolstudio.design.serialized import serialize_tool
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool, blank_definition
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.services.auth.access import Access


def add_blank(access: Access) -> str:
    with access.drafting() as draft:
        return _add(draft, [Tool(blank_definition("new_tool"))])[0]


def duplicate(access: Access, tool_id: str) -> str:
    with access.drafting() as draft:
        [copy_id] = _add(draft, [tools.tool_of(draft.row(tool_id))])
        order = [entry.id for entry in draft.entries()]
        _place(draft, copy_id, order.index(tool_id) + 1)
        return copy_id


def reorder(access: Access, tool_id: str, position: int) -> None:
    with access.drafting() as draft:
        _place(draft, draft.row(tool_id).id, position)


def set_deleted(access: Access, ids: Collection[str], deleted: bool) -> None:
    with access.drafting() as draft:
        draft.set_deleted(ids, deleted)


def transfer(
    source: Access, ids: Collection[str], target: Access | ToolsetSettings, *, move: bool
) -> str:
    """Copy or move tools to another toolset, or to a new one. Returns its id."""
    if not ids:
        raise BadInput(Message("Select at least one tool first."))
    with source.database.writing() as session:
        chosen = [tools.tool_of(row) for row in tools.selected(session, source.id, ids)]
        if move:
            source.draft_in(session).set_deleted(ids, True)
        if isinstance(target, ToolsetSettings):
            draft = Draft.create(session, target, source.user.id)
        else:
            draft = target.draft_in(session)
        _add(draft, chosen)
        return draft.toolset.id


def _add(draft: Draft, originals: list[Tool]) -> list[str]:
    """Append copies, numbering any whose name is in use."""
    taken = {entry.name for entry in draft.entries()}
    copies = []
    for tool in originals:
        name = unused_name(tool.name, taken)
        taken.add(name)
        definition = tool.definition | {"name": name} if tool.name else tool.definition
        copies.append(replace(tool, definition=definition, id=new_id()))
    draft.append(list(map(serialize_tool, copies)))
    return [copy.id for copy in copies]


def _place(draft: Draft, tool_id: str, position: int) -> None:
    order = [entry.id for entry in draft.entries() if entry.id != tool_id]
    order.insert(max(min(position, len(order)), 0), tool_id)
    draft.arrange(order)


def deleted(access: Access) -> list[tools.ToolEntry]:
    with access.database.reading() as session:
        return tools.deleted_entries(session, access.id)
