"""Adding, arranging, moving and deleting tools."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response

from toolstudio.db.enums import Role
from toolstudio.design.settings import ToolsetSettings
from toolstudio.http.fields import Text
from toolstudio.http.permissions import CanEdit, CanRead
from toolstudio.i18n.message import Message
from toolstudio.services.auth.access import Access, grant
from toolstudio.services.toolsets import tools
from toolstudio.services.toolsets.transfer import transfer
from toolstudio.web import urls
from toolstudio.web.page import ThisPage
from toolstudio.web.tools.views import rename_notices
from toolstudio.web.urls import EditorTab

router = APIRouter()
SelectedIds = Annotated[tuple[str, ...], Form(alias="tool")]


def _name_field_url(toolset_id: str, tool_id: str) -> str:
    return urls.editor(toolset_id, tool_id, "define", anchor="/definition/name")


@router.post(urls.add_tool.path)
def add(access: CanEdit, page: ThisPage) -> Response:
    return page.redirect(_name_field_url(access.id, tools.add_blank(access)))


@router.post(urls.duplicate_tool.path)
def duplicate(access: CanEdit, page: ThisPage, tool_id: str) -> Response:
    return page.redirect(_name_field_url(access.id, tools.duplicate(access, tool_id)))


@router.post(urls.reorder_tool.path)
def reorder(
    access: CanEdit,
    page: ThisPage,
    tool_id: str,
    position: Annotated[int, Form()],
    tab: Annotated[EditorTab, Form()] = "define",
) -> Response:
    tools.reorder(access, tool_id, position)
    return page.redirect(urls.editor(access.id, tool_id, tab))


@router.post(urls.delete_tools.path)
def delete(access: CanEdit, page: ThisPage, ids: SelectedIds = ()) -> Response:
    tools.delete(access, ids)
    return page.redirect(urls.toolset(access.id, deleted=ids))


@router.post(urls.restore_tools.path)
def restore(access: CanEdit, page: ThisPage, ids: SelectedIds = ()) -> Response:
    return page.redirect(urls.toolset(access.id), rename_notices(tools.restore(access, ids)))


@router.post(urls.transfer_tools.path)
def copy_or_move(
    access: CanRead,
    page: ThisPage,
    how: Annotated[Literal["copy", "move"], Form()],
    target: Text = "",
    ids: SelectedIds = (),
) -> Response:
    name = Message("{name} (selection)", name=access.settings.name)
    destination: Access | ToolsetSettings = ToolsetSettings(
        {"name": page.translator.translate(name)}
    )
    if target:
        destination = grant(access.database, access.user, target, Role.EDITOR)
    done = transfer(access, ids, destination, move=how == "move")
    notices = [Message("Tools added: {count}", count=len(ids)), *rename_notices(done.new_names)]
    return page.redirect(urls.toolset(done.toolset_id), notices)
