"""Serves a design over MCP. Every generated server gets a copy of this, and the mock runs it."""

import argparse
import asyncio
import inspect
import logging
import os
import secrets
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager, nullcontext
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, Protocol

import uvicorn
from mcp import MCPError
from mcp.server import Server
from mcp.server.stdio import stdio_server
from mcp_types import INVALID_PARAMS, CallToolResult, Icon, ListToolsResult, TextContent, Tool
from typing_extensions import TypeVar

from toolstudio.runtime.example_choice import prepared_reply
from toolstudio.runtime.notes import Convention, ErrorCase, ErrorKind
from toolstudio.runtime.replies import DesignedError, Reply, ToolError
from toolstudio.runtime.served_tool import ArgumentsRefused, ServedTool
from toolstudio.schema.validation import Schema

logger = logging.getLogger(__name__)
# Before this revision, results and their schemas had to be objects.
FIRST_REVISION_WITH_ANY_SCHEMA = "2026-07-28"
# The SDK guards exactly these hosts against DNS rebinding, so only they may go without a token.
_LOOPBACK = ("127.0.0.1", "localhost", "::1")

Resources = TypeVar("Resources", default=Any)


class ProgressReporter(Protocol):
    async def __call__(
        self, progress: float, total: float | None = None, message: str | None = None
    ) -> None: ...


async def _ignore_progress(
    progress: float, total: float | None = None, message: str | None = None
) -> None:
    """Lets a test make a `Call` that has no client."""


@dataclass(frozen=True)
class Call(Generic[Resources]):
    """One call of a tool. A handler that has a parameter named `context` is given it."""

    tool: ServedTool
    arguments: Schema
    # The headers of the HTTP request. There are none over stdio.
    headers: Mapping[str, str]
    # What the server's lifespan yielded, or None if it has none.
    resources: Resources = None  # type: ignore[assignment]
    # The name that the client gives itself, if any. It proves nothing about who is calling.
    client_name: str = ""
    # This does nothing unless the client asked for progress.
    report_progress: ProgressReporter = _ignore_progress


Handler = Callable[..., Any]
Lifespan = Callable[[], AbstractAsyncContextManager[Any]]
Answer = Callable[[Call], Awaitable[Reply | CallToolResult]]
# Adds what a server has beside its tools, such as resources.
Extend = Callable[[Server[Any]], None]


async def from_examples(call: Call) -> Reply:
    return await asyncio.to_thread(prepared_reply, call.tool, call.arguments)


def from_handlers(handlers: Mapping[str, Handler], is_allowed: Handler) -> Answer:
    async def answer(call: Call) -> Reply:
        try:
            return await _call_handler(call, handlers.get(call.tool.name), is_allowed)
        except (ArgumentsRefused, ToolError) as error:
            return call.tool.fail(error.case)
        except NotImplementedError:
            wrong = f"{call.tool.name} is not implemented yet. The arguments were valid."
            advice = "Tell the user that this tool is not available."
            return call.tool.fail(ErrorCase("not_implemented", wrong, "", advice, False))
        except Exception:
            # An exception's text may hold secrets, so it goes to the log and not to the model.
            logger.exception("%s failed", call.tool.name)
            wrong = f"{call.tool.name} failed inside the server, through no fault of the arguments."
            advice = "Tell the user, and do not invent a result."
            return call.tool.fail(ErrorCase("internal_error", wrong, "", advice))

    return answer


async def _call_handler(call: Call, handler: Handler | None, is_allowed: Handler) -> Reply:
    # Checking a large value takes a while, and must not keep other calls waiting.
    tool, arguments = call.tool, await _run(call.tool.accept, call.arguments)
    arguments = arguments | deepcopy(tool.pinned)
    call = replace(call, arguments=arguments)
    if await _run(is_allowed, call) is not True:
        return tool.not_permitted(arguments)
    if handler is None:
        raise NotImplementedError
    if "context" in inspect.signature(handler).parameters:
        handler = partial(handler, context=call)
    try:
        result = await _run(handler, arguments)
        if isinstance(result, Reply):
            return result
        return await asyncio.to_thread(tool.succeed, result)
    except DesignedError as error:
        return tool.fail(tool.errors[error.code], arguments | error.values)


async def _run(function: Handler, argument: Any) -> Any:
    if inspect.iscoroutinefunction(function):
        return await function(argument)
    return await asyncio.to_thread(function, argument)


def contracts(design: Schema) -> dict[str, ServedTool]:
    return {tool["name"]: _read_tool(design, tool) for tool in design["tools"]}


def _read_tool(design: Schema, definition: Schema) -> ServedTool:
    notes, rest = design["notes"].get(definition["name"], {}), design["served"][definition["name"]]
    errors = (ErrorCase(**case | {"kind": ErrorKind(case["kind"])}) for case in rest["errors"])
    return ServedTool(
        definition,
        notes,
        Convention.read(design["responses"]),
        design["coercion"],
        binding=notes.get("binding", {}),
        schema=notes.get("textSchema") if rest["is_text"] else definition["outputSchema"],
        **rest | {"errors": {case.code: case for case in errors}},
    )


def _definition_for_revision(definition: Schema, revision: str) -> Schema:
    """Returns the definition, without anything that would make an older client reject the list."""
    if revision >= FIRST_REVISION_WITH_ANY_SCHEMA:
        return definition
    listed = dict(definition)
    if listed.get("outputSchema", {}).get("type") != "object":
        listed.pop("outputSchema", None)
    for key in {"inputSchema", "outputSchema"} & listed.keys():
        listed[key] = _without_boolean_fields(listed[key])
    return listed


def _without_boolean_fields(schema: Schema) -> Schema:
    fields: Schema = {
        name: {} if field is True else {"not": {}} if field is False else field
        for name, field in schema.get("properties", {}).items()
    }
    return schema | {"properties": fields} if fields else schema


def _call_result(reply: Reply | CallToolResult, listed: Schema) -> CallToolResult:
    if isinstance(reply, CallToolResult):
        return reply
    if reply.is_structured and "outputSchema" in listed:
        return CallToolResult(
            content=[TextContent(text=reply.text)], structured_content=reply.structured
        )
    return CallToolResult(content=[TextContent(text=reply.text)], is_error=reply.is_error)


def _read_call(tool: ServedTool, arguments: Schema, context: Any) -> Call:
    client = context.session.client_params
    return Call(
        tool,
        arguments,
        headers=context.request.headers if context.request else {},
        resources=context.lifespan_context,
        client_name=client.client_info.name if client else "",
        report_progress=context.session.report_progress,
    )


def build_server(
    design: Schema,
    answer: Answer,
    on_unknown_tool: Callable[[str, Schema], Awaitable[None]] | None = None,
    lifespan: Lifespan = nullcontext,
) -> Server[Any]:
    tools = contracts(design)

    def listing(context: Any) -> list[Schema]:
        return [
            _definition_for_revision(tool, context.protocol_version) for tool in design["tools"]
        ]

    async def list_tools(context: Any, params: Any) -> ListToolsResult:
        return ListToolsResult(tools=[Tool.model_validate(tool) for tool in listing(context)])

    async def keep_unknown_fields(ctx: Any, call_next: Any) -> Any:
        """The SDK's types drop the fields that they do not know, such as a vendor's."""
        result = await call_next(ctx)
        return result | {"tools": listing(ctx)} if ctx.method == "tools/list" else result

    async def call_tool(context: Any, params: Any) -> CallToolResult:
        if params.name not in tools:
            if on_unknown_tool:
                await on_unknown_tool(params.name, params.arguments or {})
            raise MCPError(INVALID_PARAMS, f"There is no tool named {params.name}.")
        tool = tools[params.name].for_one_call()
        reply = await answer(_read_call(tool, params.arguments or {}, context))
        return _call_result(
            reply, _definition_for_revision(tool.definition, context.protocol_version)
        )

    identity = design["identity"]
    server: Server[Any] = Server(
        design["name"],
        title=identity.get("title"),
        description=identity.get("description"),
        website_url=identity.get("website"),
        icons=[Icon(src=identity["icon"])] if "icon" in identity else None,
        version=design["version"],
        instructions=design["instructions"] or None,
        lifespan=lambda _: lifespan(),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    # The SDK may change its middleware in a minor release, so pyproject.toml pins that version.
    server.middleware.append(keep_unknown_fields)
    return server


async def serve_stdio(server: Server[Any]) -> None:
    async with stdio_server() as (reader, writer):
        await server.run(reader, writer, server.create_initialization_options())


def _require_token(app: Any, token: str) -> Any:
    """Wraps an ASGI application, so that it answers only the bearer of the token."""

    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "lifespan" or _has_token(dict(scope["headers"]), token):
            await app(scope, receive, send)
            return
        headers = [(b"www-authenticate", b"Bearer"), (b"content-type", b"text/plain")]
        advice = b"Send this server's token in the header `Authorization: Bearer TOKEN`."
        await send({"type": "http.response.start", "status": 401, "headers": headers})
        await send({"type": "http.response.body", "body": advice})

    return guarded


def _has_token(headers: dict[bytes, bytes], token: str) -> bool:
    scheme, _, given = headers.get(b"authorization", b"").partition(b" ")
    return scheme.lower() == b"bearer" and secrets.compare_digest(given.strip(), os.fsencode(token))


def serve(
    design: Schema,
    answer: Answer,
    lifespan: Lifespan = nullcontext,
    extend: Extend = lambda _: None,
    extend_examples: Extend = lambda _: None,
) -> None:
    parser = argparse.ArgumentParser(description="An MCP server, on stdio unless told otherwise.")
    parser.add_argument("--http", action="store_true", help="serve streamable HTTP at /mcp")
    parser.add_argument("--host", default="127.0.0.1", help="beyond loopback, set MCP_TOKEN too")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--examples", action="store_true", help="answer from the design's examples")
    options = parser.parse_args()
    token = os.environ.get("MCP_TOKEN", "").strip()
    if options.http and options.host not in _LOOPBACK and not token:
        parser.error(
            f"--host {options.host} may let other machines call the tools. Set MCP_TOKEN to a long "
            "random secret, which clients must then send as a bearer token."
        )
    if options.examples:
        answer, lifespan, extend = from_examples, nullcontext, extend_examples
    server = build_server(design, answer, lifespan=lifespan)
    extend(server)
    if options.http:
        app = server.streamable_http_app(host=options.host)
        uvicorn.run(
            _require_token(app, token) if token else app,
            host=options.host,
            port=options.port,
            ws="none",
        )
    else:
        asyncio.run(serve_stdio(server))
