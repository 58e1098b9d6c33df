"""A toolset's revisions: listing, comparing and restoring."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.services import comments, history
from app.services.comparison import compare
from app.spec.message import Message
from app.web.fields import Text
from app.web.page import ThisPage
from app.web.permissions import Edits, Reads
from app.web.views import charts
from app.web.views.diff import DiffView, Skip

router = APIRouter(prefix="/toolsets/{toolset_id}/history")


@router.get("")
def revisions(access: Reads, page: ThisPage, last: Annotated[int, Query(ge=0)] = 0) -> Response:
    latest = history.latest(access)
    listed = history.listed(access, min(last or latest, latest))
    return page.render("history/list.html", revisions=listed, latest=latest)


@router.get("/trend")
def trend(access: Reads, page: ThisPage) -> Response:
    return page.part("history/trend.html", points=history.trend(access), charts=charts)


@router.get("/compare")
def comparison(access: Reads, page: ThisPage, old: int, new: int, skip: Skip = 0) -> Response:
    latest = history.latest(access)
    threads = comments.listed(access) if new == latest else None
    diff = DiffView(compare(access, old, new), threads, skip)
    return page.render("history/compare.html", diff=diff, latest=latest)


@router.post("/{number}/restore")
def restore(access: Edits, page: ThisPage, number: int, tool: Text = "") -> Response:
    made = history.restore(access, number, tool or None)
    done = Message("Restored from revision {old}, as revision {new}.", old=number, new=made)
    notice = done if made else Message("The draft is already like that.")
    return page.redirect(f"/toolsets/{access.id}/history", [notice])
