"""Serves a design on standard input and output, while connected to the server behind it."""

from collections.abc import Callable

import anyio
import mcp
from mcp_types import CallToolResult

from toolstudio.codegen.served_design import served_design
from toolstudio.connection import ServerAddress, connect
from toolstudio.design.toolset import Design
from toolstudio.design.validity import require_valid
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.runtime.replies import Reply
from toolstudio.runtime.server import Call, build_server, serve_stdio
from toolstudio.services.proxy.calls import forward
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
    await serve_stdio(server)
