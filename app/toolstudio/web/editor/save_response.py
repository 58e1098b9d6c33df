"""What the editor's scripts learn from a save, beside the parts of the page."""

from toolstudio.design import edits
from toolstudio.design.edits import Put, Rename, ValueChanged
from toolstudio.errors import Conflict
from toolstudio.schema import pointers
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import ABSENT, JsonObject, pretty
from toolstudio.services.auth.access import Access
from toolstudio.services.toolsets import previews
from toolstudio.services.toolsets.editing import SaveResult
from toolstudio.web.components import controls, findings
from toolstudio.web.editor.actions import Action


def receipt(saved: SaveResult, action: Action) -> JsonObject:
    """How to undo it, and the base for the control's next edit."""
    if action.action == "json":
        # The text stays as its author wrote it, without what others have changed meanwhile.
        base = action.text if saved.document else action.base
    else:
        base = controls.base_of(pointers.find(saved.document, action.pointer or "/"))
    return {"undo": edits.to_text(saved.undo) if saved.undo else None, "base": base}


def focus_target(saved: SaveResult, action: Action, tool_id: str) -> JsonObject:
    """Where a renamed field went, and which place to show."""
    if action.action == "rename":
        renamed = pointers.child(pointers.parent(action.pointer), action.name)
        return {"moved": [controls.dom_id(action.pointer), controls.dom_id(renamed)]}
    if not saved.undo or saved.undo[0][0] != tool_id:
        return {}
    pointer = saved.undo[0][1][0].pointer
    shows = action.action.startswith("add-") or action.action in ("undo", "redo")
    if shows and (pointer.startswith("/definition/") or findings.tab_of(pointer) != "json"):
        return {"reveal": findings.place(pointer)}
    return {}


def offer(access: Access, tool_id: str, saved: SaveResult, action: Action) -> JsonObject | None:
    """After a rename, whether any text still has the old name."""
    for operation in saved.edit if action.action in ("name", "rename", "apply") else ():
        match operation:
            case Put(pointer="/definition/name", seen=str(old), value=str(new)) if old:
                only = None
            case Rename(pointer=pointer, to=new) if "/properties/" in pointer:
                old, only = pointers.last_key(pointer), tool_id
            case _:
                continue
        if old != new and previews.mention_updates(access, old, new, only).changes:
            return {"old": old, "new": new, "only": only or ""}
    return None


def theirs(conflict: Conflict, action: Action) -> JsonObject | None:
    """Their text, and the base with which sending again would replace it."""
    if not isinstance(conflict, ValueChanged) or action.action not in ("set", "name"):
        return None
    value = conflict.theirs
    return {"text": controls.show(action.codec, value), "base": controls.base_of(value)}


def their_json(conflict: Conflict, action: Action, stored: JsonObject) -> JsonObject:
    base = {"definition": parse(action.base)}
    pointer = conflict.pointer if isinstance(conflict, ValueChanged) else "/definition"
    value = pointers.find(stored, pointer)
    # Only the place in dispute is brought up to date, so their other changes still stay.
    rebased, _ = edits.apply(base, [Put(pointer, value, pointers.find(base, pointer))])
    shown = "" if value is ABSENT else pretty(value)
    place = pointer.removeprefix("/definition")
    return {"text": f"{place}\n{shown}".strip(), "base": pretty(rebased["definition"])}
