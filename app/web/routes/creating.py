"""The ways to start a toolset: empty, from an example, from a file, or from another toolset."""

from pathlib import PurePath

from fastapi import APIRouter, Response, UploadFile

from app.formats.reading import read_text
from app.services import toolsets
from app.services.examples import EXAMPLES, example
from app.spec.design import Design, Header
from app.spec.errors import BadInput
from app.spec.jsontext import decode
from app.spec.message import Message
from app.web.errors import status_of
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
    return page.redirect(f"/toolsets/{toolsets.create(db, user, Design(Header(), []), name)}")


@router.post("/examples/{key}")
def create_from_example(db: Db, page: ThisPage, user: User, key: str) -> Response:
    design = example(key, page.speaker.language)
    return page.redirect(f"/toolsets/{toolsets.create(db, user, design)}")


@router.post("/import")
def create_from_text(
    db: Db, page: ThisPage, user: User, text: Text = "", file: UploadFile | None = None
) -> Response:
    name = page.speaker.say(_UNTITLED)
    try:
        if file and file.filename:
            name, text = PurePath(file.filename).stem, decode(file.file.read())
        imported = read_text(text)
    except BadInput as fault:
        return page.render(
            "new.html", status_of(fault), examples=EXAMPLES, pasted=text, fault=fault
        )
    toolset_id = toolsets.create(
        db, user, imported.design, "" if imported.design.header.name else name
    )
    return page.redirect(f"/toolsets/{toolset_id}", imported.notices)


@router.post("/toolsets/{toolset_id}/duplicate")
def duplicate(access: Reads, page: ThisPage) -> Response:
    name = page.speaker.say(Message("{name} (copy)", name=access.header.name))
    copy_id = toolsets.create(access.database, access.user, toolsets.load(access), name)
    return page.redirect(f"/toolsets/{copy_id}")
