"""The review page, where the draft is proposed, approved and released."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from toolstudio.analysis.diff.release_notes import release_notes
from toolstudio.http.fields import Flag, Text
from toolstudio.http.permissions import CanEdit, CanRead
from toolstudio.services.review import comments, releases, reviews
from toolstudio.web.components.diff import DiffView, Skip
from toolstudio.web.page import ThisPage

router = APIRouter(prefix="/toolsets/{toolset_id}/review")


@router.get("")
def review(access: CanRead, page: ThisPage, skip: Skip = 0) -> Response:
    candidate = releases.candidate(access)
    now = candidate.status
    return page.render(
        "review/page.html",
        candidate=candidate,
        withdrawn=reviews.closed(access, now.released_revision, now.revision),
        diff=DiffView(candidate.comparison, comments.listed(access), skip),
        notes=release_notes(candidate.comparison.changes, page.translator.translate),
    )


@router.post("")
def propose(
    access: CanEdit,
    page: ThisPage,
    reviewer: Annotated[tuple[str, ...], Form()] = (),
    summary: Text = "",
) -> Response:
    reviews.propose(access, reviewer, summary)
    return page.reload()


@router.post("/decision")
def decide(
    access: CanRead, page: ThisPage, approves: Flag, draft_version: Text = "", remark: Text = ""
) -> Response:
    reviews.decide(access, draft_version, approves, remark)
    return page.reload()


@router.post("/withdraw")
def withdraw(access: CanEdit, page: ThisPage) -> Response:
    reviews.withdraw(access)
    return page.reload()
