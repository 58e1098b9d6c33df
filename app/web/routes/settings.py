"""A toolset's own fields."""

from fastapi import APIRouter, Response

from app.rubric import waivers
from app.services import toolsets
from app.store.database import Database
from app.web.page import Db, ThisPage

router = APIRouter(prefix="/toolsets/{toolset_id}")


def context(db: Database, toolset_id: str) -> dict[str, object]:
    header = toolsets.header(db, toolset_id)
    return {
        "toolset": {"id": toolset_id, "header": header},
        "waivers": waivers.read(header.fields, whole_toolset=True),
    }


@router.get("/settings")
def settings(db: Db, page: ThisPage, toolset_id: str) -> Response:
    return page.render("settings.html", 200, **context(db, toolset_id))
