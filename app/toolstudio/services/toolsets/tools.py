"""Adding, arranging, deleting and restoring the tools of a toolset."""

from collections.abc import Collection
from dataclasses import replace

from toolstudio.db import tools
from toolstudio.db.draft import Draft
from toolstudio.design.naming import new_id, unused_name
from toolstudio.design.references.follow import with_mentions_updated
from toolstudio.design.serialized import serialize_tool
from toolstudio.design.tool import Tool, blank_definition
from toolstudio.services.auth.access import Access
from toolstudio.services.idempotency import idempotent
from toolstudio.services.toolsets.references import note_missing_tools


@idempotent
def add_blank(access: Access) -> str:
    with access.drafting() as draft:
        [tool] = append_copies(draft, [Tool(blank_definition("new_tool"))])
        return tool.id


@idempotent
def duplicate(access: Access, tool_id: str) -> str:
    with access.drafting() as draft:
        [copy] = append_copies(draft, [tools.tool_of(draft.row(tool_id))])
        order = [entry.id for entry in draft.entries()]
        _place(draft, copy.id, order.index(tool_id) + 1)
        return copy.id


def reorder(access: Access, tool_id: str, position: int) -> None:
    with access.drafting() as draft:
        _place(draft, draft.row(tool_id).id, position)


def delete(access: Access, ids: Collection[str]) -> None:
    with access.drafting() as draft:
        remove(draft, ids)


def remove(draft: Draft, ids: Collection[str]) -> None:
    removed = list(map(tools.tool_of, tools.rows(draft.session, draft.toolset.id, ids)))
    draft.set_deleted(ids, True)
    note_missing_tools(draft, removed)


@idempotent
def restore(access: Access, ids: Collection[str]) -> dict[str, str]:
    with access.drafting() as draft:
        return undelete(draft, ids)


def undelete(draft: Draft, ids: Collection[str]) -> dict[str, str]:
    """Returns the new name of each tool whose name was taken meanwhile, by its old name."""
    rows = [row for tool_id in ids if (row := draft.row(tool_id, deleted=True)).deleted_at]
    originals = [tools.tool_of(row) for row in rows]
    numbered = _with_unused_names(draft, originals)
    for row, tool in zip(rows, numbered, strict=True):
        draft.save_tool(row, tool)
    draft.set_deleted(ids, False)
    return new_names(originals, numbered)


def deleted(access: Access) -> list[tools.ToolEntry]:
    with access.database.reading() as session:
        return tools.deleted_entries(session, access.id)


def append_copies(draft: Draft, originals: list[Tool]) -> list[Tool]:
    """Appends copies with new ids. One whose name is in use gets a number after it."""
    copies = [replace(tool, id=new_id()) for tool in _with_unused_names(draft, originals)]
    draft.append(list(map(serialize_tool, copies)))
    return copies


def new_names(originals: list[Tool], copies: list[Tool]) -> dict[str, str]:
    pairs = zip(originals, copies, strict=True)
    return {old.name: new.name for old, new in pairs if old.name != new.name}


def _with_unused_names(draft: Draft, originals: list[Tool]) -> list[Tool]:
    taken = {entry.name for entry in draft.entries()}
    # A numbered name must not take that of a tool which comes later in the same batch.
    reserved = taken | {tool.name for tool in originals}
    numbered = []
    for tool in originals:
        name = unused_name(tool.name, reserved) if tool.name and tool.name in taken else tool.name
        taken.add(name)
        reserved.add(name)
        numbered.append(tool if name == tool.name else tool.as_another(name))
    return with_mentions_updated(numbered, new_names(originals, numbered))


def _place(draft: Draft, tool_id: str, position: int) -> None:
    order = [entry.id for entry in draft.entries() if entry.id != tool_id]
    order.insert(max(min(position, len(order)), 0), tool_id)
    draft.arrange(order)
