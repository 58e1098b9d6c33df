"""Finds out who is asking, before any route runs. Only the listed areas are public."""

import time

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from toolstudio.errors import Unavailable
from toolstudio.http.sessions import requester_of
from toolstudio.i18n.message import Message
from toolstudio.server.errors import error_response, is_for_a_program
from toolstudio.services.auth.records import NEEDS_BROWSER, User
from toolstudio.services.auth.signin import Requester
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
        if area is not None and area not in _PUBLIC:
            request = Request(scope)
            try:
                requester = await run_in_threadpool(requester_of, request)
            except Unavailable as error:
                return await error_response(request, 503, error.message)(scope, receive, send)
            credential = requester.credential
            if credential is None and area not in _SIGN_IN_OPTIONAL:
                return await _unauthenticated_response(request)(scope, receive, send)
            if credential and credential.user and not _is_open_to(credential.user, request):
                return await error_response(request, 403, NEEDS_BROWSER)(scope, receive, send)
            request.state.credential, request.state.membership = credential, requester.membership
            receive = _checking_again(receive, request, requester)
        return await self.app(scope, receive, send)


def _checking_again(receive: Receive, request: Request, requester: Requester) -> Receive:
    """The sender decides how long a body takes, and may have been shut out by the time it ends."""
    trusted_until = time.monotonic() + TRUSTED_SECONDS

    async def receive_checked() -> Event:
        event = await receive()
        is_last = event["type"] == "http.request" and not event.get("more_body")
        if is_last and time.monotonic() > trusted_until:
            latest = await run_in_threadpool(requester_of, request)
            if (latest.credential, latest.role) != (requester.credential, requester.role):
                raise HTTPException(403)
        return event

    return receive_checked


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
