"""What a route needs to answer a person: the database, and pages in their language."""

from collections.abc import Sequence
from typing import Annotated
from urllib.parse import quote, unquote

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse, RedirectResponse
from markupsafe import Markup

from app.services.language import speaker_for
from app.spec.message import Message
from app.store.database import Database
from app.tokens.vendors import VENDORS
from app.web import templating

# Cookies are shared by all ports of a host, so their names say whose they are.
COOKIE = "toolstudio_{}".format


class Page:
    def __init__(self, request: Request) -> None:
        self.request = request
        accepted = request.headers.get("accept-language", "").split(",")
        self.speaker = speaker_for([request.cookies.get(COOKIE("language"), ""), *accepted])
        vendor = request.cookies.get(COOKIE("vendor"), "")
        self.vendor = vendor if vendor in VENDORS else "openai"

    def markup(self, message: Message) -> Markup:
        return templating.markup(self.speaker, message)

    def html(self, template: str, **context: object) -> str:
        jinja = templating.environment(self.speaker.language)
        return jinja.get_template(template).render(context, vendor=self.vendor)

    def render(self, template: str, status: int = 200, **context: object) -> HTMLResponse:
        notices = unquote(self.request.cookies.get(COOKIE("notices"), "")).splitlines()
        here = self.request.url if self.request.method == "GET" else None
        back = f"{here.path}?{here.query}".rstrip("?") if here else "/"
        response = HTMLResponse(self.html(template, notices=notices, back=back, **context), status)
        if notices:
            response.delete_cookie(COOKIE("notices"))
        return response

    def redirect(self, url: str, notices: Sequence[Message] = ()) -> RedirectResponse:
        """`notices` are shown once, on the next page."""
        response = RedirectResponse(url, 303)
        if notices:
            text = "\n".join(self.speaker.say(notice).replace("`", "") for notice in notices)
            response.set_cookie(COOKIE("notices"), quote(text), httponly=True, samesite="strict")
        return response


async def _page(request: Request) -> Page:
    return Page(request)


async def _database(request: Request) -> Database:
    database: Database = request.app.state.database
    return database


ThisPage = Annotated[Page, Depends(_page)]
Db = Annotated[Database, Depends(_database)]
