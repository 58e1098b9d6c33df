"""The editor's page."""

from fastapi import APIRouter, Response

from app.services.analysis import open_tool
from app.web.page import Db, ThisPage
from app.web.views.workbench import Tab, Workbench

router = APIRouter(prefix="/toolsets/{toolset_id}/tools/{tool_id}")


@router.get("/{tab}")
def editor(db: Db, page: ThisPage, toolset_id: str, tool_id: str, tab: Tab) -> Response:
    bench = Workbench(open_tool(db, toolset_id, tool_id), tab, page.vendor)
    return page.render("editor/page.html", bench=bench, toolset=bench.toolset)
