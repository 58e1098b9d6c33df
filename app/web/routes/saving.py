"""Saves one action of a form, and answers with the parts of the page that follow from it.

`static/editor/queue.js` is the other end.
"""

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from app.rubric.subject import Setting
from app.services import editing, proposals, responses
from app.services.access import Access
from app.services.analysis import open_tool
from app.services.editing import Saved
from app.spec import edits, pointers
from app.spec.edits import HEADER, Put, Rename, Stale
from app.spec.errors import Conflict
from app.spec.jsontext import ABSENT, JsonObject, parse, pretty
from app.web import actions, note_actions
from app.web.actions import Action
from app.web.page import Page, ThisPage
from app.web.permissions import Edits
from app.web.routes import settings
from app.web.views import controls, findings
from app.web.views.workbench import Tab, Workbench

router = APIRouter(prefix="/toolsets/{toolset_id}")
_REPLAYS = ("apply", "undo", "redo", "refresh")


@router.post("/{topic}")
def save_toolset(access: Edits, page: ThisPage, topic: settings.Topic, action: Action) -> Response:
    try:
        saved = _save(access, page, HEADER, action)
    except Stale as stale:
        return _conflict(page, stale, _theirs(stale, action))
    context = settings.context(access, page, topic)
    html = page.html("settings/saved.html", redraw=action.redraw, **context)
    return JSONResponse(_receipt(saved, action) | {"html": html})


@router.post("/tools/{tool_id}/{tab}")
def save_tool(access: Edits, page: ThisPage, tool_id: str, tab: Tab, action: Action) -> Response:
    try:
        saved = _save_tool(access, page, tool_id, action)
    except Conflict as conflict:
        if action.action != "json":
            return _conflict(page, conflict, _theirs(conflict, action))
        stored = open_tool(access, tool_id).tool.document
        return _conflict(page, conflict, _their_json(conflict, action, stored))
    bench = Workbench(access, tool_id, tab, page.vendor)
    html = page.html(
        "editor/saved.html",
        bench=bench,
        toolset=bench.toolset,
        redraw=action.redraw,
        offer=_offer(access, tool_id, saved, action),
    )
    return JSONResponse(
        _receipt(saved, action) | _whereabouts(saved, action, tool_id) | {"html": html}
    )


def _save_tool(access: Access, page: Page, tool_id: str, action: Action) -> Saved:
    if action.action == "json":
        return editing.edit_as_json(access, tool_id, action.text, action.base)
    if action.action == "discard":
        editing.discard_unparsed(access, tool_id)
        return Saved()
    return _save(access, page, HEADER if action.scope == "toolset" else tool_id, action)


def _save(access: Access, page: Page, owner: str, action: Action) -> Saved:
    if action.action in _REPLAYS:
        changes = [change for step in action.steps for change in edits.from_text(step)]
        return editing.replay(access, changes)
    say = page.speaker.say
    if owner != HEADER:
        known = actions.ON_A_TOOL | note_actions.on_a_tool(Setting.of(access.header), say)
    elif action.action == "name" and pointers.parent(action.pointer) == "/responses":
        return responses.rename_role(access, pointers.last_key(action.pointer), action.name)
    else:
        known = actions.ON_A_TOOLSET | note_actions.on_a_toolset(say)
    return editing.edit(access, owner, actions.intent(action, known))


def _receipt(saved: Saved, action: Action) -> JsonObject:
    """How to undo it, and the base for the control's next edit."""
    if action.action == "json":
        # The text stays as its author wrote it, without what others have changed meanwhile.
        base = action.text if saved.document else action.base
    else:
        base = controls.base_of(pointers.find(saved.document, action.pointer or "/"))
    return {"undo": edits.to_text(saved.undo) if saved.undo else None, "base": base}


def _whereabouts(saved: Saved, action: Action, tool_id: str) -> JsonObject:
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


def _offer(access: Access, tool_id: str, saved: Saved, action: Action) -> JsonObject | None:
    """After a rename, whether any text still has the old name."""
    for operation in saved.edit if action.action in ("name", "rename", "apply") else ():
        match operation:
            case Put(pointer="/definition/name", seen=str(old), value=str(new)) if old:
                only = None
            case Rename(pointer=pointer, to=new) if "/properties/" in pointer:
                old, only = pointers.last_key(pointer), tool_id
            case _:
                continue
        if old != new and proposals.mention_updates(access, old, new, only).changes:
            return {"old": old, "new": new, "only": only or ""}
    return None


def _conflict(page: Page, conflict: Conflict, theirs: JsonObject | None) -> Response:
    return JSONResponse({"message": page.markup(conflict.message), "theirs": theirs}, 409)


def _theirs(conflict: Conflict, action: Action) -> JsonObject | None:
    """Their text, and the base with which sending again would replace it."""
    if not isinstance(conflict, Stale) or action.action not in ("set", "name"):
        return None
    value = conflict.theirs
    return {"text": controls.show(action.codec, value), "base": controls.base_of(value)}


def _their_json(conflict: Conflict, action: Action, stored: JsonObject) -> JsonObject:
    base = {"definition": parse(action.base)}
    pointer = conflict.pointer if isinstance(conflict, Stale) else "/definition"
    theirs = pointers.find(stored, pointer)
    # Only the place in dispute is brought up to date, so their other changes still stay.
    rebased, _ = edits.apply(base, [Put(pointer, theirs, pointers.find(base, pointer))])
    shown = "" if theirs is ABSENT else pretty(theirs)
    place = pointer.removeprefix("/definition")
    return {"text": f"{place}\n{shown}".strip(), "base": pretty(rebased["definition"])}
