"""Adding, arranging, moving and deleting tools."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response

from app.services import tools, toolsets
from app.spec.design import Header
from app.spec.message import Message
from app.web.page import Db, ThisPage
from app.web.templating import query
from app.web.views.workbench import Tab

router = APIRouter(prefix="/toolsets/{toolset_id}/tools")
Ids = Annotated[tuple[str, ...], Form(alias="tool")]


def _at_name(toolset_id: str, tool_id: str) -> str:
    return f"/toolsets/{toolset_id}/tools/{tool_id}/define#/definition/name"


@router.post("")
def add(db: Db, page: ThisPage, toolset_id: str) -> Response:
    return page.redirect(_at_name(toolset_id, tools.add_blank(db, toolset_id)))


@router.post("/{tool_id}/duplicate")
def duplicate(db: Db, page: ThisPage, toolset_id: str, tool_id: str) -> Response:
    return page.redirect(_at_name(toolset_id, tools.duplicate(db, toolset_id, tool_id)))


@router.post("/{tool_id}/position")
def reorder(
    db: Db,
    page: ThisPage,
    toolset_id: str,
    tool_id: str,
    position: Annotated[int, Form()],
    tab: Annotated[Tab, Form()] = "define",
) -> Response:
    tools.reorder(db, toolset_id, tool_id, position)
    return page.redirect(f"/toolsets/{toolset_id}/tools/{tool_id}/{tab}")


@router.post("/delete")
def delete(db: Db, page: ThisPage, toolset_id: str, ids: Ids = ()) -> Response:
    tools.set_deleted(db, toolset_id, ids, True)
    return page.redirect(f"/toolsets/{toolset_id}?{query(ids, 'deleted')}")


@router.post("/restore")
def restore(db: Db, page: ThisPage, toolset_id: str, ids: Ids = ()) -> Response:
    tools.set_deleted(db, toolset_id, ids, False)
    return page.redirect(f"/toolsets/{toolset_id}")


@router.post("/transfer")
def transfer(
    db: Db,
    page: ThisPage,
    toolset_id: str,
    how: Annotated[Literal["copy", "move"], Form()],
    target: Annotated[str, Form()] = "",
    ids: Ids = (),
) -> Response:
    name = Message("{name} (selection)", name=toolsets.header(db, toolset_id).name)
    destination = target or Header({"name": page.speaker.say(name)})
    target_id = tools.transfer(db, toolset_id, ids, destination, move=how == "move")
    return page.redirect(
        f"/toolsets/{target_id}", [Message("Tools added: {count}", count=len(ids))]
    )
