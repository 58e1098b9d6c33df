"""A toolset's own fields."""

from fastapi import APIRouter, Response

from app.rubric import waivers
from app.services.analysis import Scored, open_toolset
from app.web.page import Db, ThisPage

router = APIRouter(prefix="/toolsets/{toolset_id}")


def context(toolset: Scored) -> dict[str, object]:
    return {"toolset": toolset, "waivers": waivers.read(toolset.header.fields, whole_toolset=True)}


@router.get("/settings")
def settings(db: Db, page: ThisPage, toolset_id: str) -> Response:
    return page.render("settings.html", 200, **context(open_toolset(db, toolset_id)))
