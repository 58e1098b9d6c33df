"""Serves a design on standard input and output, while connected to the server behind it."""

from collections.abc import Callable
from typing import Any, cast

import anyio
import mcp
from mcp.server import Server
from mcp.server.stdio import stdio_server
from mcp_types import CallToolResult

from toolstudio.codegen.served_design import served_design
from toolstudio.connection import ServerAddress, connect, has_stopped
from toolstudio.design.toolset import Design
from toolstudio.design.validity import require_valid
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.runtime.replies import Reply
from toolstudio.runtime.server import Call, build_server
from toolstudio.services.proxy.calls import forward
from toolstudio.services.proxy.client_streams import ClientInput, ClientOutput
from toolstudio.services.proxy.misfits import misfits
from toolstudio.services.proxy.primitives import pass_on_primitives
from toolstudio.services.proxy.routes import Route, find_routes, server_binding
from toolstudio.services.toolsets.pull import Replies, read_server


async def serve(
    design: Design, address: ServerAddress, seconds: float, notify: Callable[[Message], None]
) -> None:
    require_valid(design)
    replies = Replies()
    options = {"middleware": [replies], "validate_tool_results": False}
    async with connect(address, seconds, whole=False, **options) as client:
        with anyio.fail_after(seconds):
            served = (await read_server(client, replies, only_tools=True)).design
        replies.is_recording = False
        routes = find_routes(design, served)
        for misfit in misfits(design, served, routes):
            notify(misfit)
        if design.tools and not routes:
            raise BadInput(Message("The server has none of the design's tools."))
        await _serve_routes(design, client, routes)


async def _serve_routes(design: Design, client: mcp.Client, routes: list[Route]) -> None:
    by_name: dict[str, list[Route]] = {}
    for route in routes:
        by_name.setdefault(route.designed.name, []).append(route)
    bindings = {tool.name: server_binding(tool) for tool in design.tools}

    async def answer(call: Call) -> Reply | CallToolResult:
        return await forward(client, bindings[call.tool.name], by_name[call.tool.name], call)

    fitting = Design(design.settings, [tool for tool in design.tools if tool.name in by_name])
    server = build_server(served_design(fitting), answer)
    pass_on_primitives(server, client, design.settings)
    await _serve_client(server)


async def _serve_client(server: Server[Any]) -> None:
    """The proxy stops when its server has, so that the client sees that and can restart both."""
    lines, lost = ClientInput(), list[mcp.MCPError]()

    async def stop_with_server(ctx: Any, call_next: Any) -> Any:
        try:
            return await call_next(ctx)
        except mcp.MCPError as error:
            if has_stopped(error):
                lost.append(error)
                lines.close()
            raise

    server.middleware.append(stop_with_server)
    async with stdio_server(cast(Any, lines), cast(Any, ClientOutput())) as (reader, writer):
        await server.run(reader, writer, server.create_initialization_options())
    if lost:
        raise lost[0]
