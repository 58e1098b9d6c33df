"""Reads a running server's tools with the official client, exactly as the server sent them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import anyio

from toolstudio.connection import SECONDS, ServerAddress, connect
from toolstudio.design import limits
from toolstudio.errors import BadInput
from toolstudio.formats import design_file, detect
from toolstudio.formats.conversion import Imported, Notices
from toolstudio.formats.mcp import manifest
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import JsonObject, as_object, as_text, compact

_MOST_PAGES = limits.MAX_TOOLS
_SERVER_INFO = "io.modelcontextprotocol/serverInfo"


def from_server(address: ServerAddress, seconds: float = SECONDS) -> Imported:
    document = anyio.run(_list_tools, address, seconds)
    notices = Notices()
    document["tools"] = [manifest.clean_tool(tool, notices) for tool in document["tools"]]
    imported = detect.read_bytes(compact(document).encode(errors="backslashreplace"))
    return replace(imported, notices=notices.messages() + imported.notices)


async def _list_tools(address: ServerAddress, seconds: float) -> JsonObject:
    replies: dict[str, JsonObject] = {}

    async def record_reply(message: Any, call_next: Callable[[Any], Any]) -> Any:
        reply = replies[message.method] = await call_next(message)
        # The client would drop members that it does not know, and refuse a list with one bad tool.
        return _NO_TOOLS if message.method == "tools/list" else reply

    pages: list[JsonObject] = []
    tools: list[Any] = []
    async with connect(address, seconds, whole=True, middleware=[record_reply]) as client:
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
