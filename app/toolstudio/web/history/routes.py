"""A toolset's revisions: listing, comparing and restoring."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from toolstudio.http.fields import Text
from toolstudio.http.permissions import CanEdit, CanRead
from toolstudio.i18n.message import Message
from toolstudio.services.review import comments
from toolstudio.services.review.comparison import compare
from toolstudio.services.toolsets import history
from toolstudio.web.components import charts
from toolstudio.web.components.diff import DiffView, Skip
from toolstudio.web.page import ThisPage

router = APIRouter(prefix="/toolsets/{toolset_id}/history")


@router.get("")
def revisions(access: CanRead, page: ThisPage, last: Annotated[int, Query(ge=0)] = 0) -> Response:
    latest = history.latest(access)
    listed = history.listed(access, min(last or latest, latest))
    return page.render("history/list.html", revisions=listed, latest=latest)


@router.get("/trend")
def trend(access: CanRead, page: ThisPage) -> Response:
    return page.part("history/trend.html", points=history.trend(access), charts=charts)


@router.get("/compare")
def comparison(access: CanRead, page: ThisPage, old: int, new: int, skip: Skip = 0) -> Response:
    latest = history.latest(access)
    threads = comments.listed(access) if new == latest else None
    diff = DiffView(compare(access, old, new), threads, skip)
    return page.render("history/compare.html", diff=diff, latest=latest)


@router.post("/{number}/restore")
def restore(access: CanEdit, page: ThisPage, number: int, tool: Text = "") -> Response:
    made = history.restore(access, number, tool or None)
    done = Message("Restored from revision {old}, as revision {new}.", old=number, new=made)
    notice = done if made else Message("The draft is already like that.")
    return page.redirect(f"/toolsets/{access.id}/history", [notice])
