"""The review page, where the draft is proposed, approved and released."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.changes.notes import release_notes
from app.services import comments, releases, reviews
from app.web.fields import Flag, Text
from app.web.page import ThisPage
from app.web.permissions import Edits, Reads
from app.web.views.diff import DiffView, Skip

router = APIRouter(prefix="/toolsets/{toolset_id}/review")


@router.get("")
def review(access: Reads, page: ThisPage, skip: Skip = 0) -> Response:
    candidate = releases.candidate(access)
    now = candidate.standing
    return page.render(
        "review/page.html",
        candidate=candidate,
        withdrawn=reviews.closed(access, now.released_revision, now.revision),
        diff=DiffView(candidate.comparison, comments.listed(access), skip),
        notes=release_notes(candidate.comparison.changes, page.speaker.say),
    )


@router.post("")
def propose(
    access: Edits,
    page: ThisPage,
    reviewer: Annotated[tuple[str, ...], Form()] = (),
    summary: Text = "",
) -> Response:
    reviews.propose(access, reviewer, summary)
    return page.reload()


@router.post("/decision")
def decide(
    access: Reads, page: ThisPage, approves: Flag, stamp: Text = "", remark: Text = ""
) -> Response:
    reviews.decide(access, stamp, approves, remark)
    return page.reload()


@router.post("/withdraw")
def withdraw(access: Edits, page: ThisPage) -> Response:
    reviews.withdraw(access)
    return page.reload()
