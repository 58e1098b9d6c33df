"""The open suggestions, and previewing, accepting and rejecting one or several."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from toolstudio.http.fields import Flag, Text
from toolstudio.http.permissions import CanEdit, CanRead
from toolstudio.i18n.message import Message
from toolstudio.services.review import suggestions
from toolstudio.web import urls
from toolstudio.web.bulk.views import PreviewView
from toolstudio.web.components.pagination import Skip, page_links
from toolstudio.web.page import ThisPage

router = APIRouter()
_PAGE_SIZE = 50
Chosen = Annotated[tuple[str, ...], Form(alias="suggestion")]


@router.get(urls.suggestions.path)
def open_suggestions(access: CanRead, page: ThisPage, skip: Skip = 0) -> Response:
    waiting = suggestions.list_open(access)
    # Deciding on the last page's suggestions reloads a page that no longer exists.
    skip = skip if skip < len(waiting) else 0
    listed = waiting[skip : skip + _PAGE_SIZE]
    return page.render(
        "suggestions/page.html",
        count=len(waiting),
        suggestions=listed,
        stale=suggestions.stale(access, listed, page.translator.translate),
        page_links=page_links(len(waiting), _PAGE_SIZE, skip, {}),
    )


@router.post(urls.preview_suggestions.path)
def preview(access: CanEdit, page: ThisPage, ids: Chosen = (), every: Flag = False) -> Response:
    chosen = [each.comment.id for each in suggestions.list_open(access)] if every else ids
    made = suggestions.preview(access, chosen, page.translator.translate)
    if made.preview is None:
        return page.fragment("suggestions/refusal.html", 409, chosen=made)
    return page.fragment("suggestions/preview.html", chosen=made, preview=PreviewView(made.preview))


@router.post(urls.accept_suggestions.path)
def accept(access: CanEdit, page: ThisPage, ids: Chosen = (), seen: Text = "") -> Response:
    revision = suggestions.accept(access, ids, page.translator.translate, seen or None)
    return page.offering_undo(page.reload(), revision)


@router.post(urls.reject_suggestions.path)
def reject(access: CanEdit, page: ThisPage, ids: Chosen = ()) -> Response:
    suggestions.reject(access, ids)
    return page.reload([] if ids else [Message("Select a suggestion first.")])
