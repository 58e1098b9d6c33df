"""Any form whose fields spell a bulk edit can be sent here, to get its preview in the dialog."""

from collections.abc import Callable
from typing import Annotated, get_args, get_origin

from fastapi import APIRouter, Depends, Request, Response

from toolstudio.bulk.edit import BulkEdit
from toolstudio.bulk.registry import kind_named, read_edit
from toolstudio.design.anchors import normalize_newlines
from toolstudio.errors import StudioError
from toolstudio.http.fields import Back, Text
from toolstudio.http.permissions import CanEdit
from toolstudio.http.statuses import status_of
from toolstudio.i18n.message import Message
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import JsonObject, as_object, as_text
from toolstudio.services.auth.access import Access
from toolstudio.services.toolsets import bulk_edits
from toolstudio.web import urls
from toolstudio.web.bulk.views import PreviewView
from toolstudio.web.page import Page, ThisPage

router = APIRouter()


async def _members(request: Request) -> JsonObject:
    """The field `edit` holds members as JSON, and any other field sets one.

    A list takes every field of its name but the empty ones, and `names.a` sets `a` in `names`.
    """
    form = await request.form()
    members = as_object(parse(as_text(form.get("edit")) or "{}"))
    kind = kind_named(as_text(form.get("action") or members.get("action")))
    for name in form:
        texts = [normalize_newlines(as_text(each)) for each in form.getlist(name)]
        key, _, inner = name.partition(".")
        if (field := kind.model_fields.get(key)) is None:
            continue
        if inner:
            of_each = (None, *get_args(field.annotation))[-1]
            members[key] = as_object(members.get(key)) | {inner: _member(texts, of_each)}
        else:
            members[key] = _member(texts, field.annotation)
    return members


def _member(texts: list[str], annotation: object) -> str | list[str]:
    return [*filter(None, texts)] if get_origin(annotation) in (list, tuple) else texts[-1]


Members = Annotated[JsonObject, Depends(_members)]


@router.post(urls.preview_bulk_edit.path)
def preview(access: CanEdit, page: ThisPage, members: Members, then: Back = "") -> Response:
    """`then` is the page to open once the edit is applied, if not the form's own."""
    return show_preview(access, page, lambda: read_edit(members), then)


def show_preview(
    access: Access, page: Page, make_edit: Callable[[], BulkEdit], then: str = ""
) -> Response:
    """A refusal shows in the dialog too, whether the edit cannot be made or cannot be run."""
    try:
        edit = make_edit()
        view = PreviewView(
            bulk_edits.preview(access, edit, page.translator.translate), may_defer=True
        )
    except StudioError as refusal:
        return page.fragment("bulk/refusal.html", status_of(refusal), refusal=refusal)
    return page.fragment("bulk/preview.html", edit=edit, preview=view, then=then)


@router.post(urls.bulk_edit_impact.path)
def impact(access: CanEdit, page: ThisPage, members: Members) -> Response:
    made = bulk_edits.preview(access, read_edit(members), page.translator.translate)
    return page.fragment("bulk/impact.html", preview=PreviewView(made))


@router.post(urls.apply_bulk_edit.path)
def apply(
    access: CanEdit, page: ThisPage, members: Members, seen: Text = "", then: Back = ""
) -> Response:
    revision = bulk_edits.apply(access, read_edit(members), page.translator.translate, seen or None)
    return page.offering_undo(page.redirect(then) if then else page.reload(), revision)


@router.post(urls.undo_revision.path)
def undo(access: CanEdit, page: ThisPage, number: int) -> Response:
    was_undone = bulk_edits.undo(access, number) is not None
    undone, already = Message("Revision {number} was undone."), Message("There is nothing to undo.")
    return page.reload([(undone if was_undone else already).with_values({"number": number})])
