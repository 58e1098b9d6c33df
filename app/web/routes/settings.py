"""A toolset's own fields."""

from fastapi import APIRouter, Response

from app.rubric import waivers
from app.services import comments, toolsets
from app.services.access import Access
from app.spec.edits import HEADER
from app.web.page import ThisPage
from app.web.permissions import Reads

router = APIRouter(prefix="/toolsets/{toolset_id}")


def context(access: Access) -> dict[str, object]:
    header = toolsets.header(access)
    return {
        "header": header,
        "waivers": waivers.read(header.fields, whole_toolset=True),
        "threads": comments.listed(access, HEADER),
    }


@router.get("/settings")
def settings(access: Reads, page: ThisPage) -> Response:
    return page.render("settings.html", 200, **context(access))
