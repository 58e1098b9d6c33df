"""`/mcp`: serves the design through the runtime that the mock and generated servers use."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING, Any, TypeAlias

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from toolstudio.codegen.served_design import served_design
from toolstudio.errors import Conflict, Forbidden, NotFound, StudioError, Unavailable
from toolstudio.http.dependencies import translator_of
from toolstudio.http.mcp_endpoint import mcp_route
from toolstudio.mcp import discussing, editing, reading
from toolstudio.mcp.bounds import within_bounds
from toolstudio.mcp.caller import Caller
from toolstudio.runtime.notes import ErrorCase
from toolstudio.runtime.replies import Reply, Rows
from toolstudio.schema.json_values import JsonObject
from toolstudio.services.toolsets.examples import studio_design

if TYPE_CHECKING:
    from mcp.server import Server

    from toolstudio.runtime.server import Call

Handler: TypeAlias = Callable[..., JsonObject | Rows]
HANDLERS: list[Handler] = [
    reading.list_toolsets,
    reading.get_work_list,
    reading.search_tools,
    reading.read_definition,
    reading.run_questions,
    reading.export_toolset,
    editing.score_changes,
    editing.edit_tool,
    editing.add_tool,
    editing.delete_tool,
    discussing.list_comments,
    discussing.post_comment,
]
# The designed error that each refusal becomes. Any other is `unusable`.
_ERROR_CODES = {
    NotFound: "not_found",
    Forbidden: "not_permitted",
    Conflict: "conflict",
    Unavailable: "unavailable",
}
_LONGEST_REASON = 500


@cache
def _served() -> JsonObject:
    return served_design(studio_design())


def _answer(handler: Handler, arguments: JsonObject, context: "Call[Caller]") -> Reply:
    tool, caller = context.tool, context.resources
    try:
        result = handler(caller, **arguments)
    except StudioError as refusal:
        return tool.fail(_error_case(tool.errors, refusal, caller))
    whole = tool.wrap_rows(result) if isinstance(result, Rows) else result
    return tool.succeed(within_bounds(whole, tool.schema or {}))


def _error_case(designed: dict[str, ErrorCase], refusal: StudioError, caller: Caller) -> ErrorCase:
    """The design says what to do next, and the refusal knows what exactly was wrong."""
    codes = (code for kind, code in _ERROR_CODES.items() if isinstance(refusal, kind))
    code = next(codes, "unusable")
    wrong = " ".join(map(caller.translate, [refusal.message, *refusal.details]))[:_LONGEST_REASON]
    return replace(designed.get(code) or ErrorCase(code, wrong), wrong=wrong)


async def _answer_in_thread(
    handler: Handler, arguments: JsonObject, context: "Call[Caller]"
) -> Reply:
    """Only the threads that routes run in can hand a large export to the worker process."""
    return await run_in_threadpool(_answer, handler, arguments, context)


def _server(request: Request) -> "Server[Any]":
    from toolstudio.runtime.server import build_server, from_handlers

    state, user = request.app.state, request.state.credential.user
    caller = Caller(
        state.database,
        # Whatever speaks MCP is an agent, even if it has a browser's cookie in place of a token.
        replace(user, agent=user.agent or ""),
        translator_of(request),
        str(state.config.url or request.base_url).rstrip("/"),
    )
    handlers = {handler.__name__: partial(_answer_in_thread, handler) for handler in HANDLERS}
    # Each use case checks the caller's role itself, as it does for a page.
    answer = from_handlers(handlers, is_allowed=lambda _: True)
    return build_server(_served(), answer, lifespan=lambda: nullcontext(caller))


route = mcp_route("/mcp", _server)
