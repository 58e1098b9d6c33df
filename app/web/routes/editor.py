"""The editor's page."""

from fastapi import APIRouter, Response

from app.web.page import ThisPage
from app.web.permissions import Reads
from app.web.views.workbench import Tab, Workbench

router = APIRouter(prefix="/toolsets/{toolset_id}/tools/{tool_id}")


@router.get("/{tab}")
def editor(access: Reads, page: ThisPage, tool_id: str, tab: Tab) -> Response:
    bench = Workbench(access, tool_id, tab, page.vendor)
    return page.render("editor/page.html", bench=bench, toolset=bench.toolset)
