"""Previews of changes that the studio offers to make."""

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


@router.get(urls.preview_safe_fixes.path)
def all_safe_fixes(access: CanEdit, page: ThisPage) -> Response:
    return _preview(page, Message("Fix all that is safe"), previews.all_safe_fixes(access))


@router.get(urls.preview_convention.path)
def convention_everywhere(access: CanEdit, page: ThisPage) -> Response:
    proposal = previews.convention_everywhere(access, page.translator.translate)
    caution = Message("This changes what callers get back.")
    return _preview(page, Message("Apply the convention"), proposal, caution)


@router.get(urls.preview_mentions.path)
def mention_updates(access: CanEdit, page: ThisPage) -> Response:
    return _preview(page, Message("Replace the old names"), previews.mention_updates(access))
