"""Connects the official client to a running MCP server, and says plainly why that failed."""

import logging
import math
import os
import re
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

import anyio
import httpx2
import mcp
from mcp.client.sse import sse_client
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import MCPError
from pydantic import ValidationError

from toolstudio.design import limits
from toolstudio.errors import BadInput, StudioError
from toolstudio.i18n.message import Message

SECONDS = 30
# With these statuses a server of the older SSE transport refuses the first POST.
_MAY_BE_SSE = (400, 404, 405)
_NEEDS_CREDENTIALS = (401, 403)
_HEADER_NAME = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+")
_HEADER_VALUE = re.compile(r"[\t -~]*")
# The client logs each failure with a traceback. Ours says it once, in the user's language.
logging.getLogger("mcp.client").setLevel(logging.CRITICAL)


@dataclass(frozen=True)
class HttpAddress:
    url: str
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)


@dataclass(frozen=True)
class StdioCommand:
    """Only the command line may make one of these, never a page."""

    words: Sequence[str]


ServerAddress = HttpAddress | StdioCommand


def address_of(target: Sequence[str], header_lines: Sequence[str] = ()) -> ServerAddress:
    """Reads a command line's `URL` or `-- COMMAND…`."""
    if len(target) == 1 and "://" in target[0]:
        return http_address(target[0], header_lines)
    if header_lines:
        raise BadInput(Message("Headers are for a URL. A command gets your environment."))
    return StdioCommand(target)


def http_address(url: str, header_lines: Sequence[str] = ()) -> HttpAddress:
    if not url.lower().startswith(("http://", "https://")):
        raise BadInput(Message("An address starts with http:// or https://."))
    try:
        parsed = httpx2.URL(url)
        is_valid = bool(parsed.host) and 0 <= (parsed.port or 0) < 2**16
    except (httpx2.InvalidURL, UnicodeError):
        is_valid = False
    if not is_valid:
        raise BadInput(Message("The address has no valid host and port."))
    return HttpAddress(url, dict(_header(line) for line in header_lines if line.strip()))


def _header(line: str) -> tuple[str, str]:
    """No error quotes the value, which is usually a secret."""
    name, colon, value = (part.strip() for part in line.partition(":"))
    if not (colon and _HEADER_NAME.fullmatch(name)):
        raise BadInput(Message("Write each header as `Name: value`."))
    if not _HEADER_VALUE.fullmatch(value):
        message = Message("The header `{name}` may hold only printable ASCII characters.")
        raise BadInput(message.with_values({"name": name}))
    return name, value


@asynccontextmanager
async def connect(
    address: ServerAddress, seconds: float = SECONDS, *, whole: bool = False, **options: Any
) -> AsyncIterator[mcp.Client]:
    """Yields a client that has greeted the server. `options` are those of `mcp.Client`.

    `seconds` limits the greeting or, if `whole`, the block too. A failure of the connection or of
    a request, in the block as well, is raised as `BadInput`.
    """
    replies = _HttpReplies()
    try:
        with anyio.fail_after(seconds) as timer:
            async with AsyncExitStack() as stack:
                if isinstance(address, HttpAddress):
                    client = await _over_http(address, replies, stack, options)
                else:
                    client = await _over_stdio(address, stack, options)
                if not whole:
                    timer.deadline = math.inf
                yield client
    except Exception as raised:
        error = _first(raised)
        if isinstance(error, StudioError):
            raise error from None
        if (reason := replies.failure(error) or _reason(error, seconds)) is None:
            raise
        raise BadInput(reason) from error


async def _over_stdio(
    command: StdioCommand, stack: AsyncExitStack, options: dict[str, Any]
) -> mcp.Client:
    program, *arguments = command.words
    server = mcp.StdioServerParameters(command=program, args=arguments, env=dict(os.environ))
    try:
        return await stack.enter_async_context(mcp.Client(stdio_client(server), **options))
    except OSError as error:
        message = Message("`{program}` could not be started: {reason}")
        raise BadInput(
            message.with_values({"program": program, "reason": error.strerror})
        ) from error


async def _over_http(
    address: HttpAddress, replies: "_HttpReplies", stack: AsyncExitStack, options: dict[str, Any]
) -> mcp.Client:
    """Both transports follow a redirect only within the origin, so the headers stay there."""

    def http_client(**_: Any) -> httpx2.AsyncClient:
        hooks: Any = {"request": [replies.forget], "response": [replies.record]}
        return httpx2.AsyncClient(headers=address.headers, timeout=None, event_hooks=hooks)

    http = await stack.enter_async_context(http_client())
    size = limits.MAX_BYTES
    try:
        transport = streamable_http_client(address.url, http_client=http, max_sse_event_size=size)
        return await stack.enter_async_context(mcp.Client(transport, **options))
    except Exception as error:
        if not (isinstance(_first(error), MCPError) and replies.status in _MAY_BE_SSE):
            raise
        refusal, refused = error, replies.last
    replies.is_sse = True
    factory: Any = http_client
    transport = sse_client(address.url, httpx_client_factory=factory, max_sse_event_size=size)
    try:
        # The transport is older than `server/discover`, which some of its servers do not survive.
        return await stack.enter_async_context(mcp.Client(transport, mode="legacy", **options))
    except Exception:
        if replies.has_stream or replies.status in _NEEDS_CREDENTIALS:
            raise
        replies.last = refused
        raise refusal from None


@dataclass
class _HttpReplies:
    """Keeps the reply to the latest request, since the client's errors leave out its status."""

    last: httpx2.Response | None = None
    is_sse: bool = False
    has_stream: bool = False

    @property
    def status(self) -> int | None:
        return self.last.status_code if self.last else None

    async def forget(self, request: httpx2.Request) -> None:
        if request.method == "POST":
            self.last = None

    async def record(self, response: httpx2.Response) -> None:
        limits.check_bytes(int(response.headers.get("content-length", 0)))
        if response.status_code in (301, 302):
            # After these the client would repeat a POST as a GET, and so it does not follow them.
            response.status_code = 307
        # Streamable HTTP also sends a GET and a DELETE, which a server is free to refuse.
        if self.is_sse or response.request.method == "POST":
            self.last = response
        if self.is_sse and response.is_success and _media_type(response) == "text/event-stream":
            self.has_stream = True

    def failure(self, error: BaseException) -> Message | None:
        if self.last is None:
            return None
        if self.last.is_redirect:
            # A query can hold a token.
            place = self.last.headers.get("location", "").partition("?")[0][:200]
            return Message("It redirects to `{place}`, which is not followed.", place=place)
        if self.status in _NEEDS_CREDENTIALS:
            message = Message("The server answered HTTP {status}. Check the credentials' header.")
            return message.with_values({"status": self.status})
        if self.last.is_error:
            if said := _error_in(self.last):
                message = Message("The server answered HTTP {status}: {said}")
                return message.with_values({"status": self.status, "said": said})
            return Message("The server answered HTTP {status}.", status=self.status)
        if self.status == 200 and not self.is_sse and _media_type(self.last) == "text/html":
            return Message("The address is a web page, not an MCP server.")
        return None


def _media_type(response: httpx2.Response) -> str:
    return str(response.headers.get("content-type", "")).partition(";")[0].strip().lower()


def _error_in(response: httpx2.Response) -> str:
    try:
        return _first_line(response.json()["error"]["message"])
    except (httpx2.StreamError, ValueError, LookupError, TypeError):
        return ""


def _reason(error: BaseException, seconds: float) -> Message | None:
    """None for an error that is not the server's or the network's."""
    match error:
        case TimeoutError():
            return Message("The server did not finish within {seconds:g} seconds.", seconds=seconds)
        case httpx2.ConnectError():
            return Message("No connection could be made: {reason}", reason=_first_line(error))
        case MCPError(code=mcp.types.PARSE_ERROR) | UnicodeDecodeError():
            return Message("The server's reply is not an MCP message in UTF-8.")
        case ValidationError():
            place = ".".join(map(str, error.errors()[0]["loc"]))[:200]
            return Message("The server's reply has a missing or wrong `{place}`.", place=place)
        case _ if has_stopped(error):
            return Message("The server stopped before it had answered.")
        # The client raises RuntimeError for an unknown protocol version, among other things.
        case MCPError() | httpx2.HTTPError() | RuntimeError():
            return Message(
                "The exchange with the server failed: {reason}", reason=_first_line(error)
            )
    return None


def has_stopped(error: BaseException) -> bool:
    match error:
        # Servers use the same code for errors of their own.
        case MCPError(code=mcp.types.CONNECTION_CLOSED, message="Connection closed"):
            return True
    return isinstance(error, httpx2.NetworkError | anyio.BrokenResourceError)


def _first(error: BaseException) -> BaseException:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error


def _first_line(text: object) -> str:
    return str(text).strip().partition("\n")[0][:300]
