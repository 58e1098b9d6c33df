"""Asking a model for a draft, and previewing what it suggests. Applying it is a bulk edit."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from toolstudio.http.fields import Text
from toolstudio.http.permissions import CanEdit
from toolstudio.providers.failures import FAILURES
from toolstudio.schema.json_parser import parse
from toolstudio.services.auth.access import Access
from toolstudio.services.evaluation.runs import STATES
from toolstudio.services.models import drafts, endpoints
from toolstudio.services.toolsets import toolsets
from toolstudio.web import urls
from toolstudio.web.bulk.routes import show_preview
from toolstudio.web.page import Page, ThisPage

router = APIRouter()


def _tool_names(access: Access) -> dict[str, str]:
    return {entry.id: entry.name for entry in toolsets.entries(access)}


def _request(access: Access, page: Page, task: str, tool: str) -> drafts.DraftRequest:
    endpoint = endpoints.require(access.database, page.config)
    return drafts.prepare(access, endpoint, task, tool, page.translator)


@router.get(urls.model_drafts.path)
def list_page(access: CanEdit, page: ThisPage) -> Response:
    context = {"drafts": drafts.list_drafts(access), "names": _tool_names(access)}
    return page.render("model_drafts/list.html", 200, **context, STATES=STATES)


@router.get(urls.new_model_draft.path)
def confirm(access: CanEdit, page: ThisPage, task: str, tool: str = "") -> Response:
    request = _request(access, page, task, tool)
    return page.render("model_drafts/new.html", request=request, material=parse(request.material))


@router.post(urls.model_drafts.path)
def start(access: CanEdit, page: ThisPage, task: Text, seen: Text, tool: Text = "") -> Response:
    draft_id = drafts.start(access, _request(access, page, task, tool), seen)
    return page.redirect(urls.model_draft(access.id, draft_id))


@router.get(urls.model_draft.path)
def show(access: CanEdit, page: ThisPage, draft_id: str) -> Response:
    draft = drafts.read(access, draft_id)
    items = (
        drafts.CheckedDraft(access, draft, page.translator).checked if draft.outcome.items else []
    )
    context = {"draft": draft, "items": items, "FAILURES": FAILURES}
    if page.is_from_htmx:
        return page.fragment("model_drafts/outcome.html", 200, **context)
    return page.render("model_drafts/draft.html", 200, **context, names=_tool_names(access))


@router.post(urls.cancel_model_draft.path)
def cancel(access: CanEdit, page: ThisPage, draft_id: str) -> Response:
    drafts.cancel(access, draft_id)
    return page.reload()


@router.post(urls.preview_model_draft.path)
def preview(
    access: CanEdit, page: ThisPage, draft_id: str, pick: Annotated[tuple[int, ...], Form()] = ()
) -> Response:
    checked = drafts.CheckedDraft(access, drafts.read(access, draft_id), page.translator)
    return show_preview(access, page, lambda: checked.edit(pick))
