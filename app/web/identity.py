"""Finds out who is asking, before any route runs. All is closed but what is listed here."""

from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from app.services import signin
from app.spec.message import Message
from app.store.credentials import LIFETIMES
from app.store.tables.people import CredentialRow, Kind
from app.web.errors import is_for_a_program, refusal
from app.web.page import COOKIE, address_of

_OPEN = ("healthz", "static", "preferences", "signin", "start", "link", "join")
_NEEDS_TOKEN = Message("Send a valid API token, as `Authorization: Bearer TOKEN`.")
_SIGNED_OUT = Message("You are signed out. Sign in again in another tab, then try again here.")


class Identify:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["path"].split("/")[1] not in _OPEN:
            request = Request(scope)
            # One row by its key, which no writer blocks, takes less than a hop to a thread.
            request.state.credential = credential_of(request)
            if request.state.credential is None:
                return await _turn_away(request)(scope, receive, send)
        return await self.app(scope, receive, send)


def credential_of(request: Request) -> CredentialRow | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    database, is_mock = request.app.state.database, request.scope["path"].startswith("/mock/")
    if scheme.lower() == "bearer":
        kinds = [Kind.TOKEN, Kind.MOCK] if is_mock else [Kind.TOKEN]
        return signin.identify(database, kinds, token.strip())
    return signin.identify(
        database, [Kind.SESSION], request.cookies.get(_session_cookie(request), "")
    )


def _turn_away(request: Request) -> Response:
    if is_for_a_program(request):
        response = refusal(request, 401, _NEEDS_TOKEN)
        response.headers["WWW-Authenticate"] = "Bearer"
        return response
    if request.method == "GET" and "hx-request" not in request.headers:
        return RedirectResponse(f"/signin?{urlencode({'back': address_of(request)})}", 303)
    return refusal(request, 401, _SIGNED_OUT)


def _session_cookie(request: Request) -> str:
    # With the port, so that two studios on one machine do not sign each other out.
    port = request.headers["host"].rpartition(":")[2]
    return COOKIE(f"session{port if port.isascii() and port.isdigit() else ''}")


def signed_in(request: Request, response: Response, secret: str) -> Response:
    public_url = request.app.state.settings.url or ""
    response.set_cookie(
        _session_cookie(request),
        secret,
        max_age=int(LIFETIMES[Kind.SESSION].total_seconds()),
        httponly=True,
        samesite="lax",
        secure=request.url.scheme == "https" or str(public_url).startswith("https:"),
    )
    return response


def signed_out(request: Request, response: Response) -> Response:
    response.delete_cookie(_session_cookie(request))
    # The tab's undo steps and unsaved text must not pass to the next person.
    response.headers["Clear-Site-Data"] = '"storage"'
    return response
