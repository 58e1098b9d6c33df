"""The ways to start a toolset: empty, from an example, or from another toolset."""

from fastapi import APIRouter, Response

from app.services import toolsets
from app.services.examples import EXAMPLES, example
from app.spec.design import Header
from app.spec.message import Message
from app.spec.packed import PackedDesign, pack
from app.web.fields import Text
from app.web.page import Db, ThisPage
from app.web.permissions import Reads, User

router = APIRouter()

_UNTITLED = Message("Untitled toolset")


@router.get("/new")
def choices(page: ThisPage) -> Response:
    return page.render("new.html", examples=EXAMPLES)


@router.post("/toolsets")
def create_empty(db: Db, page: ThisPage, user: User, name: Text = "") -> Response:
    name = name.strip() or page.speaker.say(_UNTITLED)
    return page.redirect(f"/toolsets/{toolsets.create(db, user, PackedDesign(Header(), []), name)}")


@router.post("/examples/{key}")
def create_from_example(db: Db, page: ThisPage, user: User, key: str) -> Response:
    design = example(key, page.speaker.language)
    return page.redirect(f"/toolsets/{toolsets.create(db, user, pack(design))}")


@router.post("/toolsets/{toolset_id}/duplicate")
def duplicate(access: Reads, page: ThisPage) -> Response:
    name = page.speaker.say(Message("{name} (copy)", name=access.header.name))
    copy_id = toolsets.create(access.database, access.user, pack(toolsets.load(access)), name)
    return page.redirect(f"/toolsets/{copy_id}")
