"""What an open page asks for, to follow other people. `static/editor/live.js` is the other end."""

from fastapi import APIRouter
from pydantic import BaseModel

from toolstudio.http.permissions import CanRead
from toolstudio.services.toolsets import presence
from toolstudio.web import urls
from toolstudio.web.components.pagination import WantedRows
from toolstudio.web.editor.views import EditorView
from toolstudio.web.page import ThisPage

router = APIRouter()


class PollRequest(BaseModel):
    # The id of the open tool. The list of tools has none.
    tool: str = ""
    # Whether the page has just been opened or come into view.
    arrives: bool = False


class PollReply(BaseModel):
    draft_version: str
    # The names of the other people, by the id of the tool that they are in.
    people: dict[str, list[str]]


class UpdateRequest(BaseModel):
    # The fingerprints of what the form shows, and the hash of the list of tools.
    drawn: list[str] = []
    listed: str = ""


class UpdateReply(BaseModel):
    html: str
    # Whether the HTML holds the form, which it does only if this tool has changed.
    redraw: bool
    listed: str


@router.post(urls.poll.path)
def poll(access: CanRead, request: PollRequest) -> PollReply:
    people = presence.check_in(access, request.tool, request.arrives)
    return PollReply(draft_version=access.toolset.draft_version, people=people)


@router.post(urls.editor_update.path)
def update(
    access: CanRead,
    page: ThisPage,
    tool_id: str,
    tab: urls.EditorTab,
    shown: UpdateRequest,
    rows: WantedRows,
) -> UpdateReply:
    editor = EditorView(access, tool_id, tab, page.vendor, rows)
    redraw = shown.drawn != editor.form_fingerprints
    html = editor.changed_parts(page, redraw, shown.listed)
    return UpdateReply(html=html, redraw=redraw, listed=editor.sidebar.hash)
