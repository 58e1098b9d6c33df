"""Adding, arranging, moving and deleting tools."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response

from app.services import tools
from app.services.access import Access, grant
from app.spec.design import Header
from app.spec.message import Message
from app.store.tables.drafts import Role
from app.web.fields import Text
from app.web.page import ThisPage
from app.web.permissions import Edits, Reads
from app.web.templating import query
from app.web.views.workbench import Tab

router = APIRouter(prefix="/toolsets/{toolset_id}/tools")
Ticked = Annotated[tuple[str, ...], Form(alias="tool")]


def _at_name(toolset_id: str, tool_id: str) -> str:
    return f"/toolsets/{toolset_id}/tools/{tool_id}/define#/definition/name"


@router.post("")
def add(access: Edits, page: ThisPage) -> Response:
    return page.redirect(_at_name(access.id, tools.add_blank(access)))


@router.post("/{tool_id}/duplicate")
def duplicate(access: Edits, page: ThisPage, tool_id: str) -> Response:
    return page.redirect(_at_name(access.id, tools.duplicate(access, tool_id)))


@router.post("/{tool_id}/position")
def reorder(
    access: Edits,
    page: ThisPage,
    tool_id: str,
    position: Annotated[int, Form()],
    tab: Annotated[Tab, Form()] = "define",
) -> Response:
    tools.reorder(access, tool_id, position)
    return page.redirect(f"/toolsets/{access.id}/tools/{tool_id}/{tab}")


@router.post("/delete")
def delete(access: Edits, page: ThisPage, ids: Ticked = ()) -> Response:
    tools.set_deleted(access, ids, True)
    return page.redirect(f"/toolsets/{access.id}?{query(ids, 'deleted')}")


@router.post("/restore")
def restore(access: Edits, page: ThisPage, ids: Ticked = ()) -> Response:
    tools.set_deleted(access, ids, False)
    return page.redirect(f"/toolsets/{access.id}")


@router.post("/transfer")
def transfer(
    access: Reads,
    page: ThisPage,
    how: Annotated[Literal["copy", "move"], Form()],
    target: Text = "",
    ids: Ticked = (),
) -> Response:
    name = Message("{name} (selection)", name=access.header.name)
    destination: Access | Header = Header({"name": page.speaker.say(name)})
    if target:
        destination = grant(access.database, access.user, target, Role.EDITOR)
    target_id = tools.transfer(access, ids, destination, move=how == "move")
    return page.redirect(
        f"/toolsets/{target_id}", [Message("Tools added: {count}", count=len(ids))]
    )
