"""Importing a file, pasted text or a running server: as a new toolset, or into one that exists.

The preview's form carries the text on, so nothing is stored until it is confirmed.
"""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Response, UploadFile

from toolstudio.design.merge.conflicts import Decisions, Side
from toolstudio.design.toolset import select_by_position
from toolstudio.errors import BadInput
from toolstudio.formats import design_file
from toolstudio.formats.conversion import Imported
from toolstudio.formats.detect import text_of
from toolstudio.http.dependencies import Db
from toolstudio.http.fields import AllTextFields, Flag, Text
from toolstudio.http.permissions import CanEdit, CurrentUser
from toolstudio.http.statuses import status_of
from toolstudio.i18n.message import Message
from toolstudio.services.auth import accounts
from toolstudio.services.jobs import conversion
from toolstudio.services.toolsets import importing, toolsets
from toolstudio.services.toolsets.examples import EXAMPLES
from toolstudio.services.toolsets.importing import ImportRequest
from toolstudio.web import urls
from toolstudio.web.components.diff import DiffView
from toolstudio.web.components.pagination import Skip
from toolstudio.web.page import Page, ThisPage

router = APIRouter()


@dataclass
class ImportForm:
    """What the first form sent: text, a file, or a server's address."""

    user: CurrentUser
    text: Text = ""
    file: UploadFile | None = None
    url: Text = ""
    headers: Text = ""

    def read(self) -> Imported:
        if self.url:
            accounts.require_admin(self.user)
            # The SDK takes a second to import, which only this needs.
            from toolstudio.connection import http_address
            from toolstudio.services.toolsets import pull

            imported = pull.from_server(http_address(self.url.strip(), self.headers.splitlines()))
            self.text = design_file.write(imported.design, is_pulled=True)
            return replace(conversion.read(self.text), notices=imported.notices)
        if self.file and self.file.filename:
            self.text = text_of(self.file.file.read())
        return conversion.read(self.text)

    @property
    def stem(self) -> str:
        return PurePath(self.file.filename or "").stem if self.file else ""


Positions = Annotated[tuple[int, ...], Form()]


def _request(
    fields: AllTextFields,
    text: Text,
    keep: Positions = (),
    deletes_missing: Flag = False,
    prefer: Annotated[Side | None, Form()] = None,
    overruled: Annotated[frozenset[str], Form()] = frozenset(),
) -> ImportRequest:
    """Each conflict has a field of its own, which is named `winner:` and the conflict's id."""
    imported, ticked = conversion.read(text), {*keep}
    winners = {
        name.removeprefix("winner:"): Side(side)
        for name, side in fields.items()
        if name.startswith("winner:") and side in list(Side)
    }
    wanted = {position: position in ticked for position in range(len(imported.design.tools))}
    return ImportRequest(imported, wanted, deletes_missing, Decisions(winners, prefer, overruled))


SentImport = Annotated[ImportForm, Depends()]
ChosenTools = Annotated[ImportRequest, Depends(_request)]


def _form_again(page: Page, template: str, given: ImportForm, fault: BadInput) -> Response:
    context = {"pasted": given.text, "address": given.url, "fault": fault, "examples": EXAMPLES}
    return page.render(template, status_of(fault), **context)


@router.post(urls.import_new.path)
def preview_new(page: ThisPage, given: SentImport) -> Response:
    try:
        imported = given.read()
    except BadInput as fault:
        return _form_again(page, "new_toolset/page.html", given, fault)
    name = imported.design.settings.name or given.stem
    return page.render("imports/preview_new.html", imported=imported, text=given.text, name=name)


@router.post(urls.confirm_import_new.path)
def create(
    db: Db, page: ThisPage, user: CurrentUser, text: Text, keep: Positions = (), name: Text = ""
) -> Response:
    found = conversion.read_for_storage(text, partial(select_by_position, positions={*keep}))
    name = (
        name.strip()
        or found.design.settings.name
        or page.translator.translate(Message("Untitled toolset"))
    )
    return page.redirect(urls.toolset(toolsets.create(db, user, found.design, name, found.base)))


@router.get(urls.import_into.path)
def form(_: CanEdit, page: ThisPage) -> Response:
    return page.render("imports/page.html")


@router.post(urls.import_into.path)
def preview_merge(access: CanEdit, page: ThisPage, given: SentImport) -> Response:
    try:
        imported = given.read()
        preview = importing.preview(access, ImportRequest(imported))
    except BadInput as fault:
        return _form_again(page, "imports/page.html", given, fault)
    context = {"imported": imported, "text": given.text, "prefer": None, **_difference(preview)}
    return page.render("imports/preview_merge.html", 200, **context)


@router.post(urls.import_changes.path)
def changes(access: CanEdit, page: ThisPage, choice: ChosenTools, skip: Skip = 0) -> Response:
    return page.fragment(
        "imports/changes.html",
        200,
        prefer=choice.decisions.otherwise,
        **_difference(importing.preview(access, choice), skip),
    )


@router.post(urls.confirm_import_into.path)
def merge(
    access: CanEdit, page: ThisPage, choice: ChosenTools, draft_version: Text = ""
) -> Response:
    importing.apply(access, choice, page.translator.translate, draft_version)
    notice = Message("Imported. The draft as it was is in the history.")
    return page.redirect(urls.toolset(access.id), [notice])


def _difference(preview: importing.ImportPreview, skip: int = 0) -> dict[str, object]:
    return {"preview": preview, "diff": DiffView(preview.comparison, None, skip)}
