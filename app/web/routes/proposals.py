"""Previews of changes that the studio offers to make."""

from fastapi import APIRouter, Response

from app.services import proposals
from app.services.proposals import Proposal
from app.spec import edits
from app.spec.message import Message
from app.web.page import Page, ThisPage
from app.web.permissions import Edits

router = APIRouter(prefix="/toolsets/{toolset_id}")


def _preview(
    page: Page, title: Message, proposal: Proposal, caution: Message | None = None
) -> Response:
    return page.render(
        "parts/proposal.html",
        title=title,
        proposal=proposal,
        steps=edits.to_text(proposal.changes),
        caution=caution,
    )


@router.get("/fixes/{tool_id}")
def one_fix(access: Edits, page: ThisPage, tool_id: str, rule: str, pointer: str = "") -> Response:
    fix, proposal = proposals.fix(access, tool_id, rule, pointer)
    return _preview(page, fix.label, proposal, fix.caution)


@router.get("/fixes")
def all_safe_fixes(access: Edits, page: ThisPage) -> Response:
    return _preview(page, Message("Fix all that is safe"), proposals.all_safe_fixes(access))


@router.get("/convention")
def convention_everywhere(access: Edits, page: ThisPage) -> Response:
    proposal = proposals.convention_everywhere(access, page.speaker.say)
    caution = Message("This changes what callers get back.")
    return _preview(page, Message("Apply the convention"), proposal, caution)


@router.get("/mentions")
def mention_updates(access: Edits, page: ThisPage, old: str, new: str, only: str = "") -> Response:
    title = Message("Replace `{old}` with `{new}`", old=old, new=new)
    return _preview(page, title, proposals.mention_updates(access, old, new, only or None))
