"""A toolset at a glance: its tools' scores, and whether its clients will load them."""

from fastapi import APIRouter, Response

from toolstudio.analysis.rubric.report import total_tokens
from toolstudio.http.fields import Ids
from toolstudio.http.permissions import CanRead
from toolstudio.services.toolsets import tools, toolsets
from toolstudio.services.toolsets.scoring import open_toolset
from toolstudio.web import urls
from toolstudio.web.overview import views
from toolstudio.web.page import ThisPage

router = APIRouter()


@router.get(urls.toolset.path)
def table(
    access: CanRead,
    page: ThisPage,
    sort: str = "score",
    reverse: bool = False,
    deleted: Ids = (),
) -> Response:
    toolset, trash = open_toolset(access), tools.deleted(access)
    return page.render(
        "overview/page.html",
        toolset=toolset,
        lines=views.lines(toolset, page.vendor, sort, reverse),
        order=views.SortOrder(sort, reverse),
        others=toolsets.other_editable(access),
        trash=trash,
        just_deleted=[entry for entry in trash if entry.id in deleted],
    )


@router.get(urls.selection_total.path)
def selection_total(access: CanRead, page: ThisPage, tool: Ids = ()) -> Response:
    toolset = open_toolset(access)
    positions = [toolset.positions[tool_id] for tool_id in tool if tool_id in toolset.positions]
    tokens = total_tokens([toolset.report.analyses[position] for position in positions])
    return page.render("overview/selection_total.html", count=len(positions), tokens=tokens)


@router.get(urls.clients.path)
def client_matrix(access: CanRead, page: ThisPage) -> Response:
    toolset = open_toolset(access)
    return page.render("overview/clients.html", toolset=toolset, rows=views.client_rows(toolset))
