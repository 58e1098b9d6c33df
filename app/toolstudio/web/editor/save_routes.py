"""Saves one action of a form, and answers with the parts of the page that follow from it.

`static/editor/queue.js` is the other end.
"""

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from toolstudio.analysis.rubric.context import AnalysisOptions
from toolstudio.design import edits
from toolstudio.design.edits import TOOLSET, ValueChanged
from toolstudio.errors import Conflict
from toolstudio.http.permissions import CanEdit
from toolstudio.http.save_queue import IN_SAVE_QUEUE
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject
from toolstudio.services.auth.access import Access
from toolstudio.services.toolsets import editing, responses
from toolstudio.services.toolsets.editing import SaveResult
from toolstudio.services.toolsets.scoring import open_tool
from toolstudio.web import urls
from toolstudio.web.editor import actions, note_actions, save_response
from toolstudio.web.editor.actions import Action
from toolstudio.web.editor.views import EditorView, Tab
from toolstudio.web.page import Page, ThisPage
from toolstudio.web.settings import routes

router = APIRouter(dependencies=[IN_SAVE_QUEUE])
_REPLAYS = ("apply", "undo", "redo", "refresh")


@router.post(urls.settings.path)
def save_toolset(access: CanEdit, page: ThisPage, topic: routes.Topic, action: Action) -> Response:
    try:
        saved = _save(access, page, TOOLSET, action)
    except ValueChanged as stale:
        return _conflict(page, stale, save_response.theirs(stale, action))
    context = routes.context(access, page, topic)
    html = page.html("settings/saved.html", redraw=action.redraw, **context)
    return JSONResponse(save_response.receipt(saved, action) | {"html": html})


@router.post(urls.editor.path)
def save_tool(access: CanEdit, page: ThisPage, tool_id: str, tab: Tab, action: Action) -> Response:
    try:
        saved = _save_tool(access, page, tool_id, action)
    except Conflict as conflict:
        if action.action != "json":
            return _conflict(page, conflict, save_response.theirs(conflict, action))
        stored = open_tool(access, tool_id).tool.document
        return _conflict(page, conflict, save_response.their_json(conflict, action, stored))
    editor = EditorView(access, tool_id, tab, page.vendor)
    html = page.html(
        "editor/saved.html",
        editor=editor,
        toolset=editor.toolset,
        redraw=action.redraw,
        listed=action.listed,
        offer=save_response.offer(access, tool_id, saved, action),
    )
    return JSONResponse(
        save_response.receipt(saved, action)
        | save_response.focus_target(saved, action, tool_id)
        | {"html": html, "listed": editor.tool_list_hash}
    )


def _save_tool(access: Access, page: Page, tool_id: str, action: Action) -> SaveResult:
    if action.action == "json":
        return editing.edit_as_json(access, tool_id, action.text, action.base)
    if action.action == "discard":
        editing.discard_unparsed(access, tool_id)
        return SaveResult()
    return _save(access, page, TOOLSET if action.scope == "toolset" else tool_id, action)


def _save(access: Access, page: Page, owner: str, action: Action) -> SaveResult:
    if action.action in _REPLAYS:
        changes = [change for step in action.steps for change in edits.from_text(step)]
        return editing.replay(access, changes)
    translate = page.translator.translate
    if owner != TOOLSET:
        known = actions.ON_A_TOOL | note_actions.on_a_tool(
            AnalysisOptions.of(access.settings), translate
        )
    elif action.action == "name" and pointers.parent(action.pointer) == "/responses":
        return responses.rename_role(access, pointers.last_key(action.pointer), action.name)
    else:
        known = actions.ON_A_TOOLSET | note_actions.on_a_toolset(translate)
    return editing.edit(access, owner, actions.intent(action, known))


def _conflict(page: Page, conflict: Conflict, theirs: JsonObject | None) -> Response:
    return JSONResponse({"message": page.markup(conflict.message), "theirs": theirs}, 409)
