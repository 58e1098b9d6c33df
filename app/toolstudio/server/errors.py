"""Turns every refusal into a page, or into JSON for the API and the editor's scripts."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from toolstudio.design.limits import TOO_MANY_BYTES
from toolstudio.errors import StudioError, Unavailable
from toolstudio.http.statuses import status_of
from toolstudio.i18n.message import Message
from toolstudio.services.toolsets.commands.texts import TextConflict
from toolstudio.web import urls
from toolstudio.web.page import Page

_HTTP_MESSAGES = {
    404: Message("There is no page at this address."),
    413: TOO_MANY_BYTES,
    428: Message("Send the `ETag` that you read, as `If-Match`."),
}
_MALFORMED = Message("The request is malformed: {reason}")
_FIELD_MESSAGES = {
    "missing": Message("`{field}` needs a value."),
    "int_parsing": Message("`{field}` must be a whole number."),
}
_WRONG_VALUE = Message("`{field}` cannot have that value.")


def is_for_a_program(request: Request) -> bool:
    path: str = request.scope["path"]
    return f"{path}/".startswith(("/api/", "/mock/", "/mcp/")) and path != urls.api_reference()


def error_response(
    request: Request, status: int, message: Message, details: Sequence[Message] = ()
) -> Response:
    page = Page(request)
    if is_for_a_program(request):
        translate = page.translator.translate
        return JSONResponse(
            {"error": translate(message), "details": list(map(translate, details))}, status
        )
    if "json" in request.headers.get("content-type", ""):
        return JSONResponse({"message": page.markup(message)}, status)
    if page.is_from_htmx:
        # A form shows this within itself. What was to open in a dialog needs a way out of it.
        in_dialog = request.method == "GET"
        context = {"message": message, "details": details, "in_dialog": in_dialog}
        return page.fragment("layout/error_fragment.html", status, **context)
    render = partial(page.render, "layout/error.html", status, message=message, details=details)
    with suppress(Unavailable):
        return render()
    # The top bar of someone who is signed in needs the database.
    request.state.credential = request.state.access = None
    return render()


def add_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(StudioError)
    def refused(request: Request, error: StudioError) -> Response:
        return error_response(request, status_of(error), error.message, error.details)

    @app.exception_handler(TextConflict)
    def conflicting(request: Request, error: TextConflict) -> Response:
        theirs = {"text": error.theirs, "base": error.base}
        return JSONResponse({"message": Page(request).markup(error.message), "theirs": theirs}, 409)

    @app.exception_handler(HTTPException)
    def unroutable(request: Request, error: HTTPException) -> Response:
        message = _HTTP_MESSAGES.get(
            error.status_code, _MALFORMED.with_values({"reason": error.detail})
        )
        return error_response(request, error.status_code, message)

    @app.exception_handler(RequestValidationError)
    def malformed(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        if first["loc"][0] == "path":
            return error_response(request, 404, _HTTP_MESSAGES[404])
        if is_for_a_program(request):
            reason = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
            return error_response(request, 422, _MALFORMED.with_values({"reason": reason}))
        # Pydantic's own wording is for programmers, and only in English.
        field = next(part for part in reversed(first["loc"]) if isinstance(part, str))
        message = _FIELD_MESSAGES.get(first["type"], _WRONG_VALUE)
        return error_response(request, 422, message.with_values({"field": field}))

    @app.exception_handler(Exception)
    def crashed(request: Request, error: Exception) -> Response:
        return error_response(
            request, 500, Message("The studio hit a fault of its own. Its log has the details.")
        )
