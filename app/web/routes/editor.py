"""The editor's page, and the list that leads to it from any other."""

from fastapi import APIRouter, Response

from app.services import toolsets
from app.web.page import ThisPage
from app.web.permissions import Reads
from app.web.views.workbench import Tab, Workbench

router = APIRouter(prefix="/toolsets/{toolset_id}")


@router.get("/tools/{tool_id}/{tab}")
def editor(access: Reads, page: ThisPage, tool_id: str, tab: Tab) -> Response:
    bench = Workbench(access, tool_id, tab, page.vendor)
    return page.render("editor/page.html", bench=bench, toolset=bench.toolset)


@router.get("/jump")
def jump(access: Reads, page: ThisPage) -> Response:
    return page.part("parts/jump_list.html", entries=toolsets.entries(access))
