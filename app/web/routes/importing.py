"""Importing a file, pasted text or a running server: as a new toolset, or into one that exists.

The preview's form carries the text on, so nothing is stored until it is confirmed.
"""

from dataclasses import dataclass
from functools import partial
from pathlib import PurePath
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Response, UploadFile

from app.formats import design_file
from app.formats.conversion import Imported
from app.formats.reading import text_of
from app.services import accounts, converting, importing, toolsets
from app.services.examples import EXAMPLES
from app.services.importing import Choice
from app.spec.design import only_at
from app.spec.errors import BadInput
from app.spec.message import Message
from app.web.errors import status_of
from app.web.fields import Flag, Text
from app.web.page import Db, Page, ThisPage
from app.web.permissions import Edits, User
from app.web.views.diff import DiffView

router = APIRouter()


@dataclass
class Given:
    """What the first form sent: text, a file, or a server's address."""

    user: User
    text: Text = ""
    file: UploadFile | None = None
    url: Text = ""
    headers: Text = ""

    def read(self) -> Imported:
        if self.url:
            accounts.require_admin(self.user)
            # The SDK takes a second to import, which only this needs.
            from app.services import pull

            imported = pull.from_url(self.url.strip(), pull.header_lines(self.headers.splitlines()))
            self.text = design_file.write(imported.design)
            return imported
        if self.file and self.file.filename:
            self.text = text_of(self.file.file.read())
        return converting.imported(self.text)

    @property
    def stem(self) -> str:
        return PurePath(self.file.filename or "").stem if self.file else ""


Positions = Annotated[tuple[int, ...], Form()]


def _choice(text: Text, keep: Positions = (), removes_others: Flag = False) -> Choice:
    imported = converting.imported(text)
    return Choice(imported, only_at(imported.design, {*keep}).tools, removes_others)


Sent = Annotated[Given, Depends()]
Chosen = Annotated[Choice, Depends(_choice)]


def _form_again(page: Page, template: str, given: Given, fault: BadInput) -> Response:
    context = {"pasted": given.text, "address": given.url, "fault": fault, "examples": EXAMPLES}
    return page.render(template, status_of(fault), **context)


@router.post("/import")
def preview_new(page: ThisPage, given: Sent) -> Response:
    try:
        imported = given.read()
    except BadInput as fault:
        return _form_again(page, "new.html", given, fault)
    name = imported.design.header.name or given.stem
    return page.render("importing/new.html", imported=imported, text=given.text, name=name)


@router.post("/import/confirm")
def create(
    db: Db, page: ThisPage, user: User, text: Text, keep: Positions = (), name: Text = ""
) -> Response:
    design, _ = converting.to_store(text, partial(only_at, positions={*keep}))
    name = name.strip() or design.header.name or page.speaker.say(Message("Untitled toolset"))
    return page.redirect(f"/toolsets/{toolsets.create(db, user, design, name)}")


@router.get("/toolsets/{toolset_id}/import")
def form(_: Edits, page: ThisPage) -> Response:
    return page.render("importing/form.html")


@router.post("/toolsets/{toolset_id}/import")
def preview_merge(access: Edits, page: ThisPage, given: Sent) -> Response:
    try:
        imported = given.read()
        preview = importing.preview(access, Choice(imported, imported.design.tools, False))
    except BadInput as fault:
        return _form_again(page, "importing/form.html", given, fault)
    context = {"imported": imported, "text": given.text, **_difference(preview)}
    return page.render("importing/merge.html", 200, **context)


@router.post("/toolsets/{toolset_id}/import/changes")
def changes(access: Edits, page: ThisPage, choice: Chosen) -> Response:
    return page.part(
        "importing/changes.html", 200, **_difference(importing.preview(access, choice))
    )


@router.post("/toolsets/{toolset_id}/import/confirm")
def merge(access: Edits, page: ThisPage, choice: Chosen, stamp: Text = "") -> Response:
    importing.apply(access, stamp, choice)
    notice = Message("Imported. The draft as it was is in the history.")
    return page.redirect(f"/toolsets/{access.id}", [notice])


def _difference(preview: importing.Preview) -> dict[str, object]:
    return {"preview": preview, "diff": DiffView(preview.comparison, None, 0, is_stored=False)}
