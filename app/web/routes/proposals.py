"""Previews of changes that the studio offers to make."""

from fastapi import APIRouter, Response

from app.services import proposals
from app.services.proposals import Proposal
from app.spec import edits
from app.spec.message import Message
from app.web.page import Db, Page, ThisPage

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
def one_fix(
    db: Db, page: ThisPage, toolset_id: str, tool_id: str, rule: str, pointer: str = ""
) -> Response:
    fix, proposal = proposals.fix(db, toolset_id, tool_id, rule, pointer)
    return _preview(page, fix.label, proposal, fix.caution)


@router.get("/fixes")
def all_safe_fixes(db: Db, page: ThisPage, toolset_id: str) -> Response:
    return _preview(page, Message("Fix all that is safe"), proposals.all_safe_fixes(db, toolset_id))


@router.get("/mentions")
def mention_updates(
    db: Db, page: ThisPage, toolset_id: str, old: str, new: str, only: str = ""
) -> Response:
    title = Message("Replace `{old}` with `{new}`", old=old, new=new)
    return _preview(page, title, proposals.mention_updates(db, toolset_id, old, new, only or None))
