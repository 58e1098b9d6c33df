"""Reads all that a running server lists, with the official client and exactly as it was sent."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import anyio
from mcp import Client, MCPError
from mcp_types import METHOD_NOT_FOUND

from toolstudio.connection import SECONDS, ServerAddress, connect
from toolstudio.design import limits
from toolstudio.design.primitives import (
    PRIMITIVES,
    McpPrompt,
    Primitive,
    Resource,
    ResourceTemplate,
)
from toolstudio.errors import BadInput
from toolstudio.formats import design_file, detect
from toolstudio.formats.conversion import Imported
from toolstudio.formats.mcp import manifest, primitive_lists
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.schema.json_values import JsonObject, as_object, as_text, compact

_MOST_PAGES = limits.MAX_TOOLS
_MOST_ENTRIES = {"tools": limits.MAX_TOOLS} | dict.fromkeys(PRIMITIVES, limits.MAX_PRIMITIVES)
_PAGE_KEYS = {"tools", "_meta", *manifest.REPLY_KEYS}
_EMPTY_PAGE: JsonObject = {key: [] for key in _MOST_ENTRIES} | manifest.COMPLETE
_SERVER_INFO = "io.modelcontextprotocol/serverInfo"


def from_server(address: ServerAddress, seconds: float = SECONDS) -> Imported:
    async def connect_and_read() -> Imported:
        replies = Replies()
        async with connect(address, seconds, whole=True, middleware=[replies]) as client:
            return await read_server(client, replies)

    return anyio.run(connect_and_read)


async def read_server(client: Client, replies: "Replies", only_tools: bool = False) -> Imported:
    """`replies` is the client's middleware."""
    notices = Notices()
    document = await _read_tools(client, replies)
    if not only_tools:
        document |= await _read_primitives(client, replies, notices)
    document["tools"] = [manifest.clean_tool(tool, notices) for tool in document["tools"]]
    document |= primitive_lists.clean(
        {k: v for k, v in document.items() if k in PRIMITIVES}, notices
    )
    imported = detect.read_bytes(compact(document).encode(errors="backslashreplace"))
    return replace(imported, notices=notices.messages() + imported.notices)


class Replies(dict[str, JsonObject]):
    """A client's middleware, which keeps the latest reply to each method as it was sent."""

    is_recording = True

    async def __call__(self, message: Any, call_next: Callable[[Any], Any]) -> Any:
        if not self.is_recording:
            return await call_next(message)
        reply = self[message.method] = await call_next(message)
        # The client would drop members that it does not know, and refuse a list with one bad entry.
        return _EMPTY_PAGE if message.method.endswith("/list") else reply

    @property
    def greeting(self) -> JsonObject:
        return self.get("initialize") or self.get("server/discover", {})

    @property
    def offered(self) -> JsonObject:
        return as_object(self.greeting.get("capabilities"))

    async def pages(self, ask: Callable[..., Any], method: str, key: str) -> list[JsonObject]:
        """Stops at the first page that takes the list past the limit."""
        pages: list[JsonObject] = []
        cursors: list[Any] = [None]
        count = 0
        while not pages or (cursors[-1] is not None and count <= _MOST_ENTRIES[key]):
            await ask(cursor=cursors[-1])
            pages.append(page := self[method])
            if not isinstance(page.get(key), list):
                raise BadInput(Message("The server's reply has no list of `{key}`.", key=key))
            count += len(page[key])
            cursors.append(page.get("nextCursor"))
            if cursors[-1] in cursors[1:-1] or len(cursors) > _MOST_PAGES:
                raise BadInput(Message("The server's pages never end."))
        return pages


async def _read_tools(client: Client, replies: Replies) -> JsonObject:
    # Some servers have tools without saying so, and a few have nothing but resources.
    has_tools = "tools" in replies.offered or replies.offered.keys().isdisjoint(PRIMITIVES)
    pages = await replies.pages(client.list_tools, "tools/list", "tools") if has_tools else []
    tools = [tool for page in pages for tool in page["tools"]]
    limits.check_tool_count(len(tools))
    return _settings_from_replies(replies.greeting, pages) | {"tools": tools}


async def _read_primitives(client: Client, replies: Replies, notices: Notices) -> JsonObject:
    lists: JsonObject = {}
    asks = client.list_resources, client.list_resource_templates, client.list_prompts
    for kind, ask in zip((Resource, ResourceTemplate, McpPrompt), asks, strict=True):
        is_offered = replies.offered.get(kind.CAPABILITY) is not None
        lists |= await _read_list(replies, ask, kind, notices) if is_offered else {kind.LIST: []}
    return lists


async def _read_list(
    replies: Replies, ask: Callable[..., Any], kind: type[Primitive], notices: Notices
) -> JsonObject:
    """A list that fails is left out with a notice, so that the tools can still be read."""
    key = kind.LIST
    try:
        listed = [each for page in await replies.pages(ask, kind.METHOD, key) for each in page[key]]
    except (MCPError, BadInput) as error:
        # Many servers with resources have no templates, and do not know the request for them.
        if isinstance(error, MCPError) and error.code == METHOD_NOT_FOUND:
            return {key: []}
        message = Message("The server's `{key}` could not be read: {reason}")
        reason = error.message[:300] if isinstance(error, MCPError) else error.message
        notices.add(message.with_values({"key": key, "reason": reason}))
        return {}
    if len(listed) > limits.MAX_PRIMITIVES:
        notices.add(Message("Only the first 2,000 of the server's `{key}` were read.", key=key))
    return {key: listed[: limits.MAX_PRIMITIVES]}


def _settings_from_replies(greeting: JsonObject, pages: list[JsonObject]) -> JsonObject:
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
