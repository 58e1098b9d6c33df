"""Hands a request to the MCP SDK, with a server that is made for that request."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

if TYPE_CHECKING:
    from mcp.server import Server
    from mcp.server.streamable_http_manager import StreamableHTTPSessionManager


class _Endpoint:
    def __init__(self, server_for: "Callable[[Request], Server[Any]]") -> None:
        self.server_for = server_for

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        manager = await run_in_threadpool(self._manager, Request(scope))
        async with manager.run():
            await manager.handle_request(scope, receive, send)

    def _manager(self, request: Request) -> "StreamableHTTPSessionManager":
        server = self.server_for(request)
        # The SDK takes a second to import, which a studio that serves no client need not spend.
        from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

        # A manager runs only once. `security.py` has already checked the host and the origin.
        return StreamableHTTPSessionManager(server, stateless=True, json_response=True)


def mcp_route(path: str, server_for: "Callable[[Request], Server[Any]]") -> Route:
    # The server is stateless, so there is no stream to GET and no session to DELETE.
    return Route(path, _Endpoint(server_for), methods=["POST"])
