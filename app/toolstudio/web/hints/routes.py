"""Shows the grid. `static/hint-grid.js` collects its changes into one bulk edit."""

from fastapi import APIRouter, Response

from toolstudio.design.shape_faults import HINTS
from toolstudio.design.tool import Tool
from toolstudio.http.permissions import CanRead
from toolstudio.schema import pointers
from toolstudio.schema.json_values import compact
from toolstudio.services.toolsets import toolsets
from toolstudio.web import urls
from toolstudio.web.page import ThisPage

router = APIRouter()


def _cells(tool: Tool) -> list[str]:
    """Returns each hint as JSON. One that is neither true nor false states nothing."""
    values = (pointers.find(tool.definition, f"/annotations/{hint}") for hint in HINTS)
    return [compact(value if isinstance(value, bool) else None) for value in values]


@router.get(urls.hints.path)
def grid(access: CanRead, page: ThisPage) -> Response:
    tools = (tool for tool in toolsets.load(access).tools if isinstance(tool.definition, dict))
    return page.render(
        "hints/page.html", hints=HINTS, rows=[(tool, _cells(tool)) for tool in tools]
    )
