"""Finds out who is asking, before any route runs. Only the listed areas are public."""

import time
from collections import deque

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from toolstudio.design.limits import TOO_MANY_BYTES
from toolstudio.errors import Unavailable
from toolstudio.http.sessions import requester_of
from toolstudio.i18n.message import Message
from toolstudio.server.errors import error_response, is_for_a_program
from toolstudio.services.auth.records import NEEDS_BROWSER, User
from toolstudio.web import urls
from toolstudio.web.page import address_of

# How long a request's credential and role hold without being read again.
TRUSTED_SECONDS = 1.0
_PUBLIC = ("healthz", "static", "preferences", "signin", "start", "link", "join")
# Anyone may read these, and a reader who is signed in still gets their own top bar.
_SIGN_IN_OPTIONAL = ("manual",)
_NEEDS_TOKEN = Message("Send a valid API token, as `Authorization: Bearer TOKEN`.")
_SIGNED_OUT = Message("You are signed out. Sign in again in another tab, then try again here.")


class AuthenticationMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        area = scope["path"].split("/")[1] if scope["type"] == "http" else None
        if area is None or area in _PUBLIC:
            return await self.app(scope, receive, send)
        request, is_optional = Request(scope), area in _SIGN_IN_OPTIONAL
        refusal = await _authenticate(request, is_optional)
        if refusal is None and request.state.credential:
            # The sender decides how long a body takes, and may be shut out by the time it ends.
            trusted_until = time.monotonic() + TRUSTED_SECONDS
            try:
                receive = await _after_whole_body(receive)
            except HTTPException:
                return await error_response(request, 413, TOO_MANY_BYTES)(scope, receive, send)
            if time.monotonic() > trusted_until:
                refusal = await _authenticate(request, is_optional)
        return await (refusal or self.app)(scope, receive, send)


async def _authenticate(request: Request, is_optional: bool) -> Response | None:
    """Notes the credential and the role in the request's state, or returns the refusal."""
    request.state.credential = request.state.membership = None
    try:
        requester = await run_in_threadpool(requester_of, request)
    except Unavailable as error:
        return error_response(request, 503, error.message)
    credential = requester.credential
    if credential is None and not is_optional:
        return _unauthenticated_response(request)
    if credential and credential.user and not _is_open_to(credential.user, request):
        return error_response(request, 403, NEEDS_BROWSER)
    request.state.credential, request.state.membership = credential, requester.membership
    return None


async def _after_whole_body(receive: Receive) -> Receive:
    """Waits for the body to arrive, and returns what gives it again from its start."""
    events = deque([await receive()])
    while events[-1].get("more_body"):
        events.append(await receive())

    async def receive_again() -> Event:
        return events.popleft() if events else await receive()

    return receive_again


def _is_open_to(user: User, request: Request) -> bool:
    return user.limits.opens_pages or is_for_a_program(request)


def _unauthenticated_response(request: Request) -> Response:
    if is_for_a_program(request):
        response = error_response(request, 401, _NEEDS_TOKEN)
        response.headers["WWW-Authenticate"] = "Bearer"
        return response
    if request.method == "GET" and "hx-request" not in request.headers:
        return RedirectResponse(urls.sign_in(back=address_of(request)), 303)
    return error_response(request, 401, _SIGNED_OUT)
