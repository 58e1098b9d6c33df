"""A toolset at a glance: its tools' scores, and whether its clients will load them."""

from fastapi import APIRouter, Response

from toolstudio.analysis.rubric.report import total_tokens
from toolstudio.http.fields import Ids
from toolstudio.http.permissions import CanRead
from toolstudio.services.toolsets import tools, toolsets
from toolstudio.services.toolsets.scoring import open_toolset
from toolstudio.web.components import findings
from toolstudio.web.overview import views
from toolstudio.web.page import ThisPage

router = APIRouter(prefix="/toolsets/{toolset_id}")


@router.get("")
def table(
    access: CanRead,
    page: ThisPage,
    sort: str = "score",
    reverse: bool = False,
    deleted: Ids = (),
) -> Response:
    toolset, trash = open_toolset(access), tools.deleted(access)
    return page.render(
        "overview.html",
        toolset=toolset,
        lines=views.lines(toolset, page.vendor, sort, reverse),
        sort=sort,
        reverse=reverse,
        others=toolsets.other_editable(access),
        trash=trash,
        just_deleted=[entry for entry in trash if entry.id in deleted],
    )


@router.get("/selection")
def selection_total(access: CanRead, page: ThisPage, tool: Ids = ()) -> Response:
    toolset = open_toolset(access)
    positions = [toolset.positions[tool_id] for tool_id in tool if tool_id in toolset.positions]
    tokens = total_tokens([toolset.report.analyses[position] for position in positions])
    return page.render("parts/selection.html", count=len(positions), tokens=tokens)


@router.get("/clients")
def client_matrix(access: CanRead, page: ThisPage) -> Response:
    toolset = open_toolset(access)
    report = toolset.report
    owners = [
        (None, [scored.finding for scored in report.scored_findings if not scored.waiver]),
        *((entry, report.unwaived(index)) for index, entry in enumerate(toolset.entries)),
    ]
    rows = [
        (
            entry,
            {client: findings.client_status(found, client) for client in toolset.settings.clients},
        )
        for entry, found in owners
    ]
    rows[1:] = sorted(rows[1:], key=lambda row: min(cell.rank for cell in row[1].values()))
    return page.render("clients.html", toolset=toolset, rows=rows, place_of=findings.place_of)
