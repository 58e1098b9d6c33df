"""Saves one action of a form, and answers with the parts of the page that follow from it.

`static/editor/queue.js` is the other end.
"""

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from app.rubric.subject import Setting
from app.services import editing, responses
from app.services.access import Access
from app.services.analysis import open_tool
from app.services.editing import Saved
from app.spec import edits, pointers
from app.spec.edits import HEADER, Stale
from app.spec.errors import Conflict
from app.spec.jsontext import JsonObject
from app.web import actions, note_actions
from app.web.actions import Action
from app.web.page import Page, ThisPage
from app.web.permissions import Edits
from app.web.routes import settings
from app.web.turns import IN_TURN
from app.web.views import receipts
from app.web.views.workbench import Tab, Workbench

router = APIRouter(prefix="/toolsets/{toolset_id}", dependencies=[IN_TURN])
_REPLAYS = ("apply", "undo", "redo", "refresh")


@router.post("/{topic}")
def save_toolset(access: Edits, page: ThisPage, topic: settings.Topic, action: Action) -> Response:
    try:
        saved = _save(access, page, HEADER, action)
    except Stale as stale:
        return _conflict(page, stale, receipts.theirs(stale, action))
    context = settings.context(access, page, topic)
    html = page.html("settings/saved.html", redraw=action.redraw, **context)
    return JSONResponse(receipts.receipt(saved, action) | {"html": html})


@router.post("/tools/{tool_id}/{tab}")
def save_tool(access: Edits, page: ThisPage, tool_id: str, tab: Tab, action: Action) -> Response:
    try:
        saved = _save_tool(access, page, tool_id, action)
    except Conflict as conflict:
        if action.action != "json":
            return _conflict(page, conflict, receipts.theirs(conflict, action))
        stored = open_tool(access, tool_id).tool.document
        return _conflict(page, conflict, receipts.their_json(conflict, action, stored))
    bench = Workbench(access, tool_id, tab, page.vendor)
    html = page.html(
        "editor/saved.html",
        bench=bench,
        toolset=bench.toolset,
        redraw=action.redraw,
        listed=action.listed,
        offer=receipts.offer(access, tool_id, saved, action),
    )
    return JSONResponse(
        receipts.receipt(saved, action)
        | receipts.whereabouts(saved, action, tool_id)
        | {"html": html, "listed": bench.list_mark}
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


def _conflict(page: Page, conflict: Conflict, theirs: JsonObject | None) -> Response:
    return JSONResponse({"message": page.markup(conflict.message), "theirs": theirs}, 409)
