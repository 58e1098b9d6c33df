"""Answers a call of a designed tool by calling the server behind the proxy."""

import json
import logging
from contextlib import suppress

import mcp
from mcp_types import CallToolResult, TextContent
from pydantic import ValidationError

from toolstudio.connection import has_stopped
from toolstudio.runtime.binding import Binding
from toolstudio.runtime.notes import ErrorCase
from toolstudio.runtime.replies import Reply, ToolError
from toolstudio.runtime.served_tool import ArgumentsRefused, InvalidResult, ServedTool
from toolstudio.runtime.server import Call
from toolstudio.runtime.switch import pick_target
from toolstudio.runtime.upstream_request import not_set_up
from toolstudio.runtime.upstream_result import shape_result
from toolstudio.schema.json_values import Json, JsonObject
from toolstudio.services.proxy.routes import Route

logger = logging.getLogger(__name__)


async def forward(
    client: mcp.Client, binding: Binding, routes: list[Route], call: Call
) -> Reply | CallToolResult:
    """A result that the design does not change is passed on as it came, images and all."""
    tool = call.tool
    try:
        arguments = tool.accept(call.arguments, as_given=True)
        route, own = _pick_route(tool, binding, routes, arguments)
        sent = route.arguments_for_server(own)
    except (ArgumentsRefused, ToolError) as refusal:
        return tool.fail(refusal.case)
    try:
        result = await client.call_tool(
            route.served.name, sent, progress_callback=call.report_progress
        )
    except ValidationError:
        return _unusable(tool, "is not valid MCP")
    except mcp.MCPError as error:
        if has_stopped(error):
            raise
        # Many servers refuse a call with an error of the protocol, which is no different to us.
        result = CallToolResult(content=[TextContent(text=error.message)], is_error=True)
    if result.is_error:
        return _failure(tool, route, arguments, result)
    if route.changes_results:
        return _shaped(tool, route, result)
    return result


def _pick_route(
    tool: ServedTool, binding: Binding, routes: list[Route], arguments: JsonObject
) -> tuple[Route, JsonObject]:
    target, own = pick_target(binding, tool.argument_names, arguments)
    for route in (route for route in routes if route.when == target.when):
        return route, own
    raise not_set_up(f"The server has no tool `{target.tool}`.")


def _text_of(result: CallToolResult) -> str:
    return "\n".join(each.text for each in result.content if isinstance(each, TextContent))


def _failure(
    tool: ServedTool, route: Route, arguments: Json, result: CallToolResult
) -> Reply | CallToolResult:
    """A server that refuses its arguments often quotes them all, in any part of its answer."""
    text = route.without_secrets(_text_of(result))
    for phrase, code in route.binding.errors.items():
        if code in tool.errors and phrase.casefold() in text.casefold():
            return tool.fail(tool.errors[code], arguments | {"detail": text})
    return tool.fail(ErrorCase("failed", text)) if tool.convention or route.secrets else result


def _shaped(tool: ServedTool, route: Route, result: CallToolResult) -> Reply | CallToolResult:
    body = result.structured_content
    if body is None:
        body = _text_of(result)
        with suppress(ValueError):
            body = json.loads(body)
    try:
        reply = tool.succeed(shape_result(tool, route.binding, body, {}, route.served.name))
    except InvalidResult as error:
        reason = route.without_secrets(str(error))
        logger.warning("The server's answer to %s does not fit the design: %s", tool.name, reason)
        return _unusable(tool, "does not fit this tool's design")
    # Shaping is about the data, and so an image or a link beside it stays.
    if attached := [each for each in result.content if not isinstance(each, TextContent)]:
        content = [TextContent(text=reply.text), *attached]
        return CallToolResult(content=content, structured_content=reply.structured)
    return reply


def _unusable(tool: ServedTool, fault: str) -> Reply:
    wrong = f"The server accepted the call, but its answer {fault}."
    advice = "Tell the user, and do not invent a result."
    return tool.fail(ErrorCase("failed", wrong, "", advice, retryable=False))
