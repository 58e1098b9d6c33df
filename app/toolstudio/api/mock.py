"""`/mock/{toolset_id}/mcp`: hands each request to the SDK, for the draft as it is just then."""

from typing import TYPE_CHECKING

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from toolstudio.db.enums import Role
from toolstudio.db.toolsets import NO_SUCH_TOOLSET
from toolstudio.errors import NotFound
from toolstudio.services.auth.access import grant
from toolstudio.services.evaluation import mock

if TYPE_CHECKING:
    from mcp.server.streamable_http_manager import StreamableHTTPSessionManager


class _Endpoint:
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        manager = await run_in_threadpool(_manager, Request(scope))
        async with manager.run():
            await manager.handle_request(scope, receive, send)


def _manager(request: Request) -> "StreamableHTTPSessionManager":
    credential, toolset_id = request.state.credential, request.path_params["toolset_id"]
    if credential.toolset_id not in (None, toolset_id):
        raise NotFound(NO_SUCH_TOOLSET)
    # So a token for the mock lasts only as long as its maker may see the toolset.
    access = grant(request.app.state.database, credential.user, toolset_id, Role.REVIEWER)
    server = mock.server(access, request.path_params.get("profile"))
    from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

    # A manager runs only once. `security.py` has already checked the host and the origin.
    return StreamableHTTPSessionManager(server, stateless=True, json_response=True)


# The server is stateless, so there is no stream to GET and no session to DELETE.
routes = [
    Route(path, _Endpoint(), methods=["POST"])
    for path in ("/mock/{toolset_id}/mcp", "/mock/{toolset_id}/profiles/{profile}/mcp")
]
