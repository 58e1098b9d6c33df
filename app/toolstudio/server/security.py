"""What is checked before any route runs, and the headers that every reply carries."""

from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from toolstudio.design.limits import MAX_BYTES, TOO_MANY_BYTES
from toolstudio.i18n.message import Message
from toolstudio.server.errors import error_response
from toolstudio.services.config import ServerConfig

_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class SecurityMiddleware:
    def __init__(self, app: ASGIApp, config: ServerConfig) -> None:
        self.app = app
        public = urlsplit(config.address).hostname or ""
        named = (config.host, public, *config.allowed_hosts.split(","))
        self.hosts = {*_LOOPBACK, *(host.strip().lower() for host in named)} - {"", "0.0.0.0", "::"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        # A page is never kept, so that Back cannot show a form that is out of date.
        caching = "no-cache" if scope["path"].startswith("/static/") else "no-store"

        async def send_with_headers(event: Event) -> None:
            if event["type"] == "http.response.start":
                headers = MutableHeaders(scope=event)
                for name, value in (_HEADERS | {"Cache-Control": caching}).items():
                    headers.setdefault(name, value)
            await send(event)

        return await (self._refusal(Request(scope)) or self.app)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> Response | None:
        # Without this, any site could point its own name at 127.0.0.1 and read the studio.
        if _host_name(request.headers.get("host", "")) not in self.hosts:
            unknown = Message(
                "This host name is not allowed. Add it to `TOOLSTUDIO_ALLOWED_HOSTS`."
            )
            return error_response(request, 421, unknown)
        if request.method not in ("GET", "HEAD") and _is_cross_site(request):
            return error_response(request, 403, Message("Requests from other sites are refused."))
        if float(request.headers.get("content-length", 0)) > MAX_BYTES:
            return error_response(request, 413, TOO_MANY_BYTES)
        return None


def _host_name(header: str) -> str | None:
    try:
        return urlsplit(f"//{header}").hostname
    except ValueError:
        return None


def _is_cross_site(request: Request) -> bool:
    """Browsers send `Sec-Fetch-Site` to HTTPS and loopback, and `Origin` to plain HTTP as well.

    A request with neither is not from a browser, so no other site can have caused it.
    """
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers["host"]
