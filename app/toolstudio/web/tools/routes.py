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
from toolstudio.web.editor.views import Tab
from toolstudio.web.page import ThisPage
from toolstudio.web.templating import query

router = APIRouter(prefix="/toolsets/{toolset_id}/tools")
Ticked = Annotated[tuple[str, ...], Form(alias="tool")]


def _at_name(toolset_id: str, tool_id: str) -> str:
    return f"/toolsets/{toolset_id}/tools/{tool_id}/define#/definition/name"


@router.post("")
def add(access: CanEdit, page: ThisPage) -> Response:
    return page.redirect(_at_name(access.id, tools.add_blank(access)))


@router.post("/{tool_id}/duplicate")
def duplicate(access: CanEdit, page: ThisPage, tool_id: str) -> Response:
    return page.redirect(_at_name(access.id, tools.duplicate(access, tool_id)))


@router.post("/{tool_id}/position")
def reorder(
    access: CanEdit,
    page: ThisPage,
    tool_id: str,
    position: Annotated[int, Form()],
    tab: Annotated[Tab, Form()] = "define",
) -> Response:
    tools.reorder(access, tool_id, position)
    return page.redirect(f"/toolsets/{access.id}/tools/{tool_id}/{tab}")


@router.post("/delete")
def delete(access: CanEdit, page: ThisPage, ids: Ticked = ()) -> Response:
    tools.set_deleted(access, ids, True)
    return page.redirect(f"/toolsets/{access.id}?{query(ids, 'deleted')}")


@router.post("/restore")
def restore(access: CanEdit, page: ThisPage, ids: Ticked = ()) -> Response:
    tools.set_deleted(access, ids, False)
    return page.redirect(f"/toolsets/{access.id}")


@router.post("/transfer")
def transfer(
    access: CanRead,
    page: ThisPage,
    how: Annotated[Literal["copy", "move"], Form()],
    target: Text = "",
    ids: Ticked = (),
) -> Response:
    name = Message("{name} (selection)", name=access.settings.name)
    destination: Access | ToolsetSettings = ToolsetSettings(
        {"name": page.translator.translate(name)}
    )
    if target:
        destination = grant(access.database, access.user, target, Role.EDITOR)
    target_id = tools.transfer(access, ids, destination, move=how == "move")
    return page.redirect(
        f"/toolsets/{target_id}", [Message("Tools added: {count}", count=len(ids))]
    )
