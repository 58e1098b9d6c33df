"""Serves a design over MCP, and holds every call and result to its schemas.

Every generated server gets a copy of this module.
"""

import argparse
import asyncio
import inspect
import json
import logging
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import uvicorn
from mcp import MCPError
from mcp.server import Server
from mcp.server.stdio import stdio_server
from mcp_types import INVALID_PARAMS, CallToolResult, ListToolsResult, TextContent, Tool

from app.spec.payload import Checker, Schema, Uncheckable

Handler = Callable[[Any], Any]

logger = logging.getLogger(__name__)
# Before this revision, results and their schemas had to be objects.
FIRST_REVISION_WITH_ANY_SCHEMA = "2026-07-28"


class ToolError(Exception):
    """Raise this from a handler to tell the model why a call failed, and its next move."""

    def __init__(self, wrong: str, right: str = "", next_step: str = "") -> None:
        super().__init__(" ".join(part for part in (wrong, right, next_step) if part))


class ServedTool:
    def __init__(self, definition: Schema, handler: Handler | None) -> None:
        self.name: str = definition["name"]
        self.definition = definition
        self.handler = handler

    @cached_property
    def input(self) -> Checker:
        return Checker(self.definition["inputSchema"])

    @cached_property
    def output(self) -> Checker:
        return Checker(self.definition.get("outputSchema", {}))

    def listed_for(self, revision: str) -> Schema:
        """The design itself, unless it would fail an older client's whole list."""
        if revision >= FIRST_REVISION_WITH_ANY_SCHEMA:
            return self.definition
        listed = dict(self.definition)
        if listed.get("outputSchema", {}).get("type") != "object":
            listed.pop("outputSchema", None)
        for key in {"inputSchema", "outputSchema"} & listed.keys():
            listed[key] = _without_boolean_fields(listed[key])
        return listed

    async def call(self, arguments: Schema, revision: str) -> CallToolResult:
        try:
            result = await self._run(self._accepted(arguments))
            return self._reply(result, revision)
        except ToolError as error:
            return _failure(str(error))
        except NotImplementedError:
            return _failure(
                f"{self.name} is not implemented yet. The arguments were valid. "
                "Do not retry; tell the user that this tool is not available."
            )
        except Exception:
            # An exception's text may hold secrets, so it goes to the log and not to the model.
            logger.exception("%s failed", self.name)
            return _failure(
                f"{self.name} failed inside the server, through no fault of the arguments. "
                "Tell the user, and do not invent a result."
            )

    def _accepted(self, arguments: Schema) -> Any:
        try:
            problems = self.input.problems(arguments)
        except Uncheckable as error:
            raise ToolError(
                "The arguments are too complex to check.", "Send simpler ones."
            ) from error
        if problems:
            lines = [f"The arguments for {self.name} were refused.", *(f"- {p}" for p in problems)]
            raise ToolError("\n".join([*lines, "Nothing was done. Correct them and call again."]))
        return self.input.completed(arguments)

    async def _run(self, arguments: Any) -> Any:
        if self.handler is None:
            raise NotImplementedError
        if inspect.iscoroutinefunction(self.handler):
            return await self.handler(arguments)
        return await asyncio.to_thread(self.handler, arguments)

    def _reply(self, result: Any, revision: str) -> CallToolResult:
        if isinstance(result, str) and "outputSchema" not in self.definition:
            return CallToolResult(content=[TextContent(text=result)])
        text = json.dumps(result, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
        value = json.loads(text)
        if problems := self.output.problems(value):
            raise ValueError(f"The result breaks the output schema: {' '.join(map(str, problems))}")
        if "outputSchema" not in self.listed_for(revision):
            return CallToolResult(content=[TextContent(text=text)])
        return CallToolResult(content=[TextContent(text=text)], structured_content=value)


def _without_boolean_fields(schema: Schema) -> Schema:
    fields: Schema = {
        name: {} if field is True else {"not": {}} if field is False else field
        for name, field in schema.get("properties", {}).items()
    }
    return schema | {"properties": fields} if fields else schema


def _failure(text: str) -> CallToolResult:
    # Text only: some clients throw on an error whose structured content is off the schema.
    return CallToolResult(content=[TextContent(text=text)], is_error=True)


def build_server(design: Schema, handlers: Mapping[str, Handler]) -> Server[Any]:
    tools = {tool["name"]: ServedTool(tool, handlers.get(tool["name"])) for tool in design["tools"]}

    def listing(context: Any) -> list[Schema]:
        return [tool.listed_for(context.protocol_version) for tool in tools.values()]

    async def list_tools(context: Any, params: Any) -> ListToolsResult:
        return ListToolsResult(tools=[Tool.model_validate(tool) for tool in listing(context)])

    async def keep_unknown_fields(ctx: Any, call_next: Any) -> Any:
        """The SDK's types drop the fields that they do not know, such as a vendor's."""
        result = await call_next(ctx)
        return result | {"tools": listing(ctx)} if ctx.method == "tools/list" else result

    async def call_tool(context: Any, params: Any) -> CallToolResult:
        if params.name not in tools:
            raise MCPError(INVALID_PARAMS, f"There is no tool named {params.name}.")
        return await tools[params.name].call(params.arguments or {}, context.protocol_version)

    server: Server[Any] = Server(
        design["name"],
        version=design["version"],
        instructions=design["instructions"] or None,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    server.middleware.append(keep_unknown_fields)
    return server


async def _serve_stdio(server: Server[Any]) -> None:
    async with stdio_server() as (reader, writer):
        await server.run(reader, writer, server.create_initialization_options())


def serve(server: Server[Any]) -> None:
    parser = argparse.ArgumentParser(description="An MCP server, on stdio unless told otherwise.")
    parser.add_argument("--http", action="store_true", help="serve streamable HTTP at /mcp")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8000)
    options = parser.parse_args()
    if options.http:
        app = server.streamable_http_app(host=options.host)
        uvicorn.run(app, host=options.host, port=options.port)
    else:
        asyncio.run(_serve_stdio(server))
