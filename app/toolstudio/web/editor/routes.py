"""The editor's page, and the list that leads to it from any other."""

from fastapi import APIRouter, Response

from toolstudio.errors import NotFound
from toolstudio.http.permissions import CanRead
from toolstudio.i18n.message import Message
from toolstudio.services.toolsets import tools, toolsets
from toolstudio.web import urls
from toolstudio.web.components.pagination import WantedRows
from toolstudio.web.editor.views import EditorView, Tab
from toolstudio.web.page import ThisPage

router = APIRouter()


@router.get(urls.editor.path)
def editor(
    access: CanRead, page: ThisPage, tool_id: str, tab: Tab, rows: WantedRows, cause: str = ""
) -> Response:
    try:
        editor = EditorView(access, tool_id, tab, page.vendor, rows)
    except NotFound:
        # A merge or an undo can remove the tool whose page it then reloads.
        gone = next((entry for entry in tools.deleted(access) if entry.id == tool_id), None)
        if gone is None:
            raise
        notice = Message("`{name}` has been deleted, merged or moved.", name=gone.name)
        return page.redirect(urls.toolset(access.id), [notice])
    return page.render("editor/page.html", editor=editor, toolset=editor.toolset, cause=cause)


@router.get(urls.jump_list.path)
def jump(access: CanRead, page: ThisPage) -> Response:
    return page.fragment("editor/jump_list.html", entries=toolsets.entries(access))
