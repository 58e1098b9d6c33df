"""Previews of changes that the studio offers to make."""

from collections import defaultdict

from fastapi import APIRouter, Response

from toolstudio.http.permissions import CanEdit
from toolstudio.i18n.message import Message
from toolstudio.services.toolsets import previews
from toolstudio.services.toolsets.commands.base import encode_changes
from toolstudio.services.toolsets.previews import EditPreview
from toolstudio.web import urls
from toolstudio.web.page import Page, ThisPage

router = APIRouter()


def _preview(
    page: Page, title: Message, proposal: EditPreview, caution: Message | None = None
) -> Response:
    return page.render(
        "previews/dialog.html",
        title=title,
        proposal=proposal,
        steps=encode_changes(proposal.changes),
        caution=caution,
    )


@router.get(urls.preview_fix.path)
def one_fix(
    access: CanEdit, page: ThisPage, tool_id: str, rule: str, pointer: str = ""
) -> Response:
    fix, proposal = previews.fix(access, tool_id, rule, pointer)
    return _preview(page, fix.label, proposal, fix.caution)


@router.get(urls.preview_convention.path)
def convention(access: CanEdit, page: ThisPage, only: str = "") -> Response:
    """Each correction is a query parameter that is named by a tool's id, a dot and a role."""
    query = dict(page.request.query_params)
    corrections: dict[str, dict[str, str]] = defaultdict(dict)
    for key, field in query.items():
        tool_id, _, role = key.partition(".")
        corrections[tool_id][role] = field
    preview = previews.convention(access, only, corrections, page.translator.translate)
    return page.render(
        "previews/convention.html",
        title=Message("Apply the convention"),
        proposal=preview.edits,
        steps=encode_changes(preview.edits.changes),
        caution=Message("This changes what callers get back."),
        preview=preview,
        query=query,
    )


@router.get(urls.preview_mentions.path)
def mention_updates(access: CanEdit, page: ThisPage) -> Response:
    return _preview(page, Message("Replace the old names"), previews.mention_updates(access))
