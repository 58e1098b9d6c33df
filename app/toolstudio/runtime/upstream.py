"""Answers a call by asking the HTTP API that the tool is bound to."""

import asyncio
import json
import logging
import os
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import httpx2

from toolstudio.runtime.binding import MAY_BE_DONE, Binding
from toolstudio.runtime.parameter_styles import as_plain_text
from toolstudio.runtime.replies import DesignedError, Reply, ToolError
from toolstudio.runtime.served_tool import InvalidResult, ServedTool
from toolstudio.runtime.switch import pick_target
from toolstudio.runtime.upstream_credentials import Credentials
from toolstudio.runtime.upstream_http import AnswerTooLarge, HttpAnswer, send
from toolstudio.runtime.upstream_request import build_request, not_set_up, place_arguments
from toolstudio.runtime.upstream_result import shape_result
from toolstudio.schema.json_values import Json, as_object

logger = logging.getLogger(__name__)
_READS = ("GET", "HEAD", "OPTIONS", "QUERY")
_USUAL_SECONDS, _LONGEST_DETAIL = 30, 300


async def call_upstream(tool: ServedTool, arguments: Any) -> Any:
    """Returns the designed result, or raises the error that the model should get."""
    return (await _result_and_reply(tool, arguments))[0]


async def reply_from_api(arguments: Any, context: Any) -> Reply:
    """The handler of every bound tool. Its result has been checked, so it returns the reply."""
    return (await _result_and_reply(context.tool, arguments))[1]


async def _result_and_reply(tool: ServedTool, arguments: Any) -> tuple[Any, Reply]:
    binding, arguments = pick_target(Binding(tool.binding), tool.argument_names, arguments)
    server = os.environ.get("UPSTREAM_URL") or binding.server
    if not server.startswith(("http://", "https://")):
        raise not_set_up("The API's address is not known. Set UPSTREAM_URL.")
    credentials = Credentials(binding, server)
    answer = await _ask(tool, binding, server, credentials, arguments)
    body = await asyncio.to_thread(lambda: credentials.hidden_in(_read_body(answer)))
    if answer.status == httpx2.codes.UNAUTHORIZED:
        credentials.forget_tokens()
    if not httpx2.codes.is_success(answer.status):
        raise _refusal(tool, binding, answer.status, body)
    headers, origin = credentials.hidden_in(dict(answer.headers)), urlsplit(server).hostname or ""
    return await asyncio.to_thread(_result, tool.for_one_call(), binding, body, headers, origin)


async def _ask(
    tool: ServedTool, binding: Binding, server: str, credentials: Credentials, arguments: Any
) -> HttpAnswer:
    given = place_arguments(binding, as_object(tool.definition.get("inputSchema")), arguments)
    seconds = float(os.environ.get("UPSTREAM_TIMEOUT_SECONDS") or _USUAL_SECONDS)
    try:
        async with asyncio.timeout(seconds):
            values = given + await credentials.fixed_values()
            return await send(build_request(binding, server, values))
    except AnswerTooLarge as error:
        advice = "Ask for less." if binding.method in _READS else MAY_BE_DONE
        raise ToolError("The API's answer is over 10 MB.", "", advice, False) from error
    except httpx2.ConnectError as error:
        raise ToolError("The API cannot be reached.", "", "Nothing was done.", True) from error
    except (TimeoutError, httpx2.HTTPError) as error:
        # An exception's text may quote an address with a key in it, so only its kind is logged.
        logger.warning("%s got no answer: %s", tool.name, type(error).__name__)
        raise _unknown_outcome(binding, "The API did not answer.") from error


def _read_body(answer: HttpAnswer) -> Json:
    if not answer.content:
        return None
    with suppress(ValueError):
        return json.loads(answer.text)
    media_type = answer.headers.get("content-type", "text/plain").partition(";")[0]
    is_text = any(word in media_type for word in ("text/", "xml", "json", "yaml"))
    return answer.text if is_text else f"The API sent {len(answer.content)} bytes of {media_type}."


def _result(
    tool: ServedTool, binding: Binding, body: Json, headers: dict[str, str], origin: str
) -> tuple[Json, Reply]:
    if tool.schema is None:
        result = "Done." if body is None else body
    else:
        result = shape_result(tool, binding, {} if body is None else body, headers, origin)
    try:
        return result, tool.succeed(result)
    except InvalidResult as error:
        logger.warning("The API's answer to %s does not fit the design: %s", tool.name, error)
        wrong = "The API accepted the call, but its answer does not fit this tool's design."
        raise ToolError(wrong, "", "Tell the user, and do not invent a result.", False) from error


def _refusal(tool: ServedTool, binding: Binding, status: int, body: Json) -> Exception:
    # What an API says of its own failure is often a stack trace, and of no use to a model.
    explains = httpx2.codes.is_client_error(status) and body is not None
    detail = as_plain_text(body)[:_LONGEST_DETAIL] if explains else ""
    codes = (binding.errors.get(key) for key in (str(status), f"{status // 100}XX"))
    if code := next((each for each in codes if each in tool.errors), None):
        designed = DesignedError(status=status, detail=detail)
        designed.code = code
        return designed
    wrong = f"The API answered with HTTP {status}."
    if httpx2.codes.is_server_error(status):
        return _unknown_outcome(binding, wrong)
    return ToolError(wrong, detail, retryable=status == httpx2.codes.TOO_MANY_REQUESTS)


def _unknown_outcome(binding: Binding, wrong: str) -> ToolError:
    if binding.method in _READS:
        return ToolError(wrong, retryable=True)
    return ToolError(wrong, next_step=MAY_BE_DONE, retryable=False)
