"""Runs one command from a form, and answers with the parts of the page that follow from it.

`static/editor/queue.js` is the other end.
"""

from fastapi import APIRouter, Response
from pydantic import BaseModel

from toolstudio.design.edits import TOOLSET
from toolstudio.http.permissions import CanEdit
from toolstudio.http.save_queue import IN_SAVE_QUEUE
from toolstudio.services.toolsets import commands
from toolstudio.web import urls
from toolstudio.web.components.pagination import WantedRows
from toolstudio.web.editor.save_response import SaveReply, reply_for_settings, reply_for_tool
from toolstudio.web.editor.views import EditorView
from toolstudio.web.page import ThisPage
from toolstudio.web.settings.routes import context as settings_context

router = APIRouter(dependencies=[IN_SAVE_QUEUE])


class SaveRequest(BaseModel):
    # Whether to send the form back, as well as the parts that follow every keystroke.
    redraw: bool = False


class SettingsSave(SaveRequest):
    command: commands.SettingsCommand


class ToolSave(SaveRequest):
    command: commands.ToolCommand
    # The hash of the list of tools that the page shows. The list is sent only if it differs.
    listed: str = ""


def _as_json(reply: SaveReply) -> Response:
    """FastAPI would check a returned model again, in yet another thread."""
    return Response(reply.model_dump_json(), media_type="application/json")


@router.post(urls.settings.path)
def save_settings(
    access: CanEdit, page: ThisPage, topic: urls.SettingsTopic, save: SettingsSave, rows: WantedRows
) -> Response:
    result = commands.run(access, TOOLSET, save.command, page.translator.translate)
    html = page.html(
        "settings/saved.html", redraw=save.redraw, **settings_context(access, page, topic, rows)
    )
    return _as_json(reply_for_settings(access, page, save.command, result, html))


@router.post(urls.editor.path)
def save_tool(
    access: CanEdit,
    page: ThisPage,
    tool_id: str,
    tab: urls.EditorTab,
    save: ToolSave,
    rows: WantedRows,
) -> Response:
    result = commands.run(access, tool_id, save.command, page.translator.translate)
    editor = EditorView(access, tool_id, tab, page.vendor, rows)
    html = editor.changed_parts(page, save.redraw, save.listed)
    return _as_json(reply_for_tool(editor, page, save.command, result, html))
