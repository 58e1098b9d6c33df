"""Turns every refusal into a page, or into JSON for the API and the editor's scripts."""

from collections.abc import Sequence

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from app.services.definitions import Outdated
from app.spec.errors import (
    Conflict,
    Forbidden,
    NotFound,
    StudioError,
    Throttled,
    TooLarge,
    Unavailable,
)
from app.spec.limits import TOO_MANY_BYTES
from app.spec.message import Message
from app.web.page import Page

_STATUSES = {
    Forbidden: 403,
    NotFound: 404,
    Outdated: 412,
    Conflict: 409,
    TooLarge: 413,
    Throttled: 429,
    Unavailable: 503,
}
_HTTP_MESSAGES = {
    404: Message("There is no page at this address."),
    413: TOO_MANY_BYTES,
    428: Message("Send the `ETag` that you read, as `If-Match`."),
}
_MALFORMED = Message("The request is malformed: {reason}")


def status_of(error: StudioError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 422)


def is_for_a_program(request: Request) -> bool:
    path: str = request.scope["path"]
    return path.startswith(("/api/", "/mock/")) and path != "/api/docs"


def refusal(
    request: Request, status: int, message: Message, details: Sequence[Message] = ()
) -> Response:
    page = Page(request)
    if is_for_a_program(request):
        say = page.speaker.say
        return JSONResponse({"error": say(message), "details": list(map(say, details))}, status)
    if "json" in request.headers.get("content-type", ""):
        return JSONResponse({"message": page.markup(message)}, status)
    if page.is_from_htmx:
        # A form shows this within itself. What was to open in a dialog needs a way out of it.
        in_dialog = request.method == "GET"
        context = {"message": message, "details": details, "in_dialog": in_dialog}
        return page.part("parts/refusal.html", status, **context)
    return page.render("error.html", status=status, message=message, details=details)


def handle_on(app: FastAPI) -> None:
    @app.exception_handler(StudioError)
    def refused(request: Request, error: StudioError) -> Response:
        return refusal(request, status_of(error), error.message, error.details)

    @app.exception_handler(HTTPException)
    def unroutable(request: Request, error: HTTPException) -> Response:
        message = _HTTP_MESSAGES.get(error.status_code, _MALFORMED.filled({"reason": error.detail}))
        return refusal(request, error.status_code, message)

    @app.exception_handler(RequestValidationError)
    def malformed(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        if first["loc"][0] == "path":
            return refusal(request, 404, _HTTP_MESSAGES[404])
        reason = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
        return refusal(request, 422, _MALFORMED.filled({"reason": reason}))

    @app.exception_handler(Exception)
    def crashed(request: Request, error: Exception) -> Response:
        return refusal(
            request, 500, Message("The studio hit a fault of its own. Its log has the details.")
        )
