"""Reads a running server's tools with the official client, exactly as the server sent them."""

import logging
import os
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import replace
from typing import Any

import anyio
import httpx2
import mcp
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

from toolstudio.design import limits
from toolstudio.errors import BadInput, StudioError
from toolstudio.formats import design_file, detect
from toolstudio.formats.conversion import Imported, Notices
from toolstudio.formats.mcp import manifest
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import JsonObject, as_object, as_text, compact

Transport = AbstractAsyncContextManager[Any]

SECONDS = 30
_MOST_PAGES = limits.MAX_TOOLS
_SERVER_INFO = "io.modelcontextprotocol/serverInfo"
# The client logs each failure with a traceback. Ours says it once, in the user's language.
logging.getLogger("mcp.client").setLevel(logging.CRITICAL)


def from_url(url: str, headers: Mapping[str, str], seconds: float = SECONDS) -> Imported:
    """No redirect is followed, so the headers go to this address and nowhere else."""
    if not url.lower().startswith(("http://", "https://")):
        raise BadInput(Message("An address starts with http:// or https://."))
    refusals: list[Message] = []

    async def check_response(response: httpx2.Response) -> None:
        limits.check_bytes(int(response.headers.get("content-length", 0)))
        if response.is_redirect:
            place = response.headers.get("location", "")[:200]
            raise BadInput(
                Message("It redirects to `{place}`, which is not followed.", place=place)
            )
        if response.is_error and response.request.method == "POST":
            refusals.append(
                Message("The server answered HTTP {status}.", status=response.status_code)
            )

    @asynccontextmanager
    async def connected() -> AsyncIterator[Any]:
        hooks: Any = {"response": [check_response]}
        async with (
            httpx2.AsyncClient(headers=headers, timeout=seconds, event_hooks=hooks) as http,
            streamable_http_client(
                url, http_client=http, max_sse_event_size=limits.MAX_BYTES
            ) as pair,
        ):
            yield pair

    return _pull(connected(), seconds, refusals)


def from_command(command: Sequence[str], seconds: float = SECONDS) -> Imported:
    """Starts a stdio server and reads its tools.

    Only the command line may call this, never a page.
    """
    server = mcp.StdioServerParameters(
        command=command[0], args=[*command[1:]], env=dict(os.environ)
    )
    return _pull(stdio_client(server), seconds, [])


def _pull(transport: Transport, seconds: float, refusals: list[Message]) -> Imported:
    try:
        document = anyio.run(_list_tools, transport, seconds)
    except Exception as error:
        while isinstance(error, ExceptionGroup):
            error = error.exceptions[0]
        if isinstance(error, StudioError):
            raise error from None
        if isinstance(error, TimeoutError | httpx2.TimeoutException):
            message = Message(
                "The server did not finish within {seconds:g} seconds.", seconds=seconds
            )
            raise BadInput(message) from error
        # The text of a malformed header's error would hold the secret in it.
        is_private = isinstance(error, httpx2.LocalProtocolError | UnicodeError)
        reason = type(error).__name__ if is_private else str(error)[:300] or type(error).__name__
        message = Message("The server's tools could not be read: {reason}", reason=reason)
        raise BadInput(message, refusals[-1:]) from error
    notices = Notices()
    document["tools"] = [manifest.clean_tool(tool, notices) for tool in document["tools"]]
    imported = detect.read_bytes(compact(document).encode(errors="backslashreplace"))
    return replace(imported, notices=notices.messages() + imported.notices)


async def _list_tools(transport: Transport, seconds: float) -> JsonObject:
    replies: dict[str, JsonObject] = {}

    async def record_reply(message: Any, call_next: Callable[[Any], Any]) -> Any:
        reply = replies[message.method] = await call_next(message)
        # The client would drop members that it does not know, and refuse a list with one bad tool.
        return _NO_TOOLS if message.method == "tools/list" else reply

    pages: list[JsonObject] = []
    tools: list[Any] = []
    with anyio.fail_after(seconds):
        async with mcp.Client(transport, middleware=[record_reply]) as client:
            cursors: list[Any] = [None]
            while len(cursors) == 1 or cursors[-1] is not None:
                await client.list_tools(cursor=cursors[-1])
                pages.append(replies["tools/list"])
                tools += _tools_in_page(pages[-1])
                limits.check_tool_count(len(tools))
                cursors.append(pages[-1].get("nextCursor"))
                if cursors[-1] in cursors[1:-1] or len(cursors) > _MOST_PAGES:
                    raise BadInput(Message("The server's pages never end."))
    return _settings_from_replies(replies, pages) | {"tools": tools}


_PAGE_KEYS = {"tools", "_meta", *manifest.REPLY_KEYS}
_NO_TOOLS = {"tools": [], **manifest.COMPLETE}


def _tools_in_page(page: JsonObject) -> list[Any]:
    if not isinstance(tools := page.get("tools"), list):
        raise BadInput(Message("The server's reply has no list of tools."))
    return tools


def _settings_from_replies(replies: dict[str, JsonObject], pages: list[JsonObject]) -> JsonObject:
    greeting = replies.get("initialize") or replies.get("server/discover", {})
    info = as_object(
        greeting.get("serverInfo") or as_object(greeting.get("_meta")).get(_SERVER_INFO)
    )
    meta = {k: v for reply in (greeting, *pages) for k, v in as_object(reply.get("_meta")).items()}
    others = {k: v for page in pages for k, v in page.items() if k not in _PAGE_KEYS}
    fields = {
        design_file.VERSION_KEY: design_file.VERSION,
        "name": as_text(info.get("title") or info.get("name")),
        "serverName": as_text(info.get("name")),
        "instructions": greeting.get("instructions"),
        "serverInfo": info,
        "capabilities": greeting.get("capabilities"),
        "_meta": {key: value for key, value in meta.items() if key != _SERVER_INFO},
    }
    return others | {key: value for key, value in fields.items() if value}


def header_lines(lines: Sequence[str]) -> dict[str, str]:
    pairs = [line.partition(":") for line in lines if line.strip()]
    if not all(name.strip() and colon for name, colon, _ in pairs):
        raise BadInput(Message("Write each header as `Name: value`."))
    return {name.strip(): value.strip() for name, _, value in pairs}
