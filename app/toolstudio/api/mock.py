"""`/mock/{toolset_id}/mcp`: serves the draft as it is at each request."""

from typing import TYPE_CHECKING, Any

from starlette.requests import Request

from toolstudio.db.enums import Role
from toolstudio.http.mcp_endpoint import mcp_route
from toolstudio.services.auth.access import grant
from toolstudio.services.evaluation import mock

if TYPE_CHECKING:
    from mcp.server import Server


def _server(request: Request) -> "Server[Any]":
    user, toolset_id = request.state.credential.user, request.path_params["toolset_id"]
    # So a token for the mock lasts only as long as its maker may see the toolset.
    access = grant(request.app.state.database, user, toolset_id, Role.REVIEWER)
    return mock.server(access, request.path_params.get("profile"))


routes = [
    mcp_route(path, _server)
    for path in ("/mock/{toolset_id}/mcp", "/mock/{toolset_id}/profiles/{profile}/mcp")
]
