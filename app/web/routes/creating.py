"""The ways to start a toolset: empty, from an example, from a file, or from another toolset."""

from pathlib import PurePath
from typing import Annotated

from fastapi import APIRouter, Form, Response, UploadFile

from app.formats.reading import read_text
from app.services import toolsets
from app.services.examples import EXAMPLES, example
from app.spec.design import Design, Header
from app.spec.errors import BadInput
from app.spec.jsontext import decode
from app.spec.message import Message
from app.web.errors import status_of
from app.web.page import Db, ThisPage

router = APIRouter()
Text = Annotated[str, Form()]

_UNTITLED = Message("Untitled toolset")


@router.get("/new")
def choices(page: ThisPage) -> Response:
    return page.render("new.html", examples=EXAMPLES)


@router.post("/toolsets")
def create_empty(db: Db, page: ThisPage, name: Text = "") -> Response:
    name = name.strip() or page.speaker.say(_UNTITLED)
    return page.redirect(f"/toolsets/{toolsets.create(db, Design(Header(), []), name)}")


@router.post("/examples/{key}")
def create_from_example(db: Db, page: ThisPage, key: str) -> Response:
    return page.redirect(f"/toolsets/{toolsets.create(db, example(key, page.speaker.language))}")


@router.post("/import")
def create_from_text(
    db: Db, page: ThisPage, text: Text = "", file: UploadFile | None = None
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
    toolset_id = toolsets.create(db, imported.design, "" if imported.design.header.name else name)
    return page.redirect(f"/toolsets/{toolset_id}", imported.notices)


@router.post("/toolsets/{toolset_id}/duplicate")
def duplicate(db: Db, page: ThisPage, toolset_id: str) -> Response:
    design = toolsets.load(db, toolset_id)
    name = page.speaker.say(Message("{name} (copy)", name=design.header.name))
    return page.redirect(f"/toolsets/{toolsets.create(db, design, name)}")
