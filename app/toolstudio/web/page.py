"""What a route uses to answer a person: templates in their language, redirects and notices."""

from collections.abc import Sequence
from typing import Annotated
from urllib.parse import quote, unquote

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from markupsafe import Markup

from toolstudio.clients.registry import TOKEN_COUNTERS
from toolstudio.http.dependencies import COOKIE, translator_of
from toolstudio.i18n.message import Message
from toolstudio.services.config import ServerConfig
from toolstudio.services.models import endpoints
from toolstudio.services.review import inbox
from toolstudio.web import templating, urls


class Page:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.translator = translator_of(request)
        vendor = request.cookies.get(COOKIE("vendor"), "")
        self.vendor = vendor if vendor in TOKEN_COUNTERS else "openai"

    def markup(self, message: Message) -> Markup:
        return templating.markup(self.translator, message)

    @property
    def is_from_htmx(self) -> bool:
        return "hx-request" in self.request.headers

    @property
    def config(self) -> ServerConfig:
        config: ServerConfig = self.request.app.state.config
        return config

    @property
    def public_url(self) -> str:
        return str(self.config.url or self.request.base_url).rstrip("/")

    def html(self, template: str, **context: object) -> str:
        state = self.request.state
        credential, access = getattr(state, "credential", None), getattr(state, "access", None)
        return (
            templating.environment(self.translator.language)
            .get_template(template)
            .render(
                context,
                vendor=self.vendor,
                user=credential.user if credential else None,
                access=access,
            )
        )

    def fragment(self, template: str, status: int = 200, **context: object) -> HTMLResponse:
        return HTMLResponse(self.html(template, **context), status)

    def render(self, template: str, status: int = 200, **context: object) -> HTMLResponse:
        notices = unquote(self.request.cookies.get(COOKIE("notices"), "")).splitlines()
        back = address_of(self.request) if self.request.method == "GET" else urls.home()
        undo = self.request.cookies.get(COOKIE("undo"), "")
        frame = {"notices": notices, "undo": undo, "back": back, "inbox_items": self._inbox()}
        response = self.fragment(template, status, has_model=self._has_model(), **frame | context)
        for name in (name for name in ("notices", "undo") if frame[name]):
            response.delete_cookie(COOKIE(name))
        return response

    def _has_model(self) -> bool:
        is_signed_in = getattr(self.request.state, "credential", None)
        return bool(
            is_signed_in and endpoints.current(self.request.app.state.database, self.config)
        )

    def _inbox(self) -> list[inbox.InboxItem]:
        credential = getattr(self.request.state, "credential", None)
        database = self.request.app.state.database
        return inbox.waiting_for(database, credential.user) if credential else []

    def redirect(self, url: str, notices: Sequence[Message] = ()) -> Response:
        """`notices` are shown once, on the next page."""
        if self.is_from_htmx:
            headers = {"HX-Redirect": quote(url, safe=":/?#&=%+")}
            return self._with_notices(Response(status_code=204, headers=headers), notices)
        return self._with_notices(RedirectResponse(url, 303), notices)

    def reload(self, notices: Sequence[Message] = ()) -> Response:
        """Tells htmx to reload the page, which is how a form made with `forms.form` succeeds."""
        return self._with_notices(
            Response(status_code=204, headers={"HX-Refresh": "true"}), notices
        )

    def offering_undo(self, response: Response, revision: int | None) -> Response:
        """The next page of this toolset has a button that undoes the revision."""
        if revision:
            place = f"{self.request.state.access.id}.{revision}"
            response.set_cookie(COOKIE("undo"), place, httponly=True, samesite="strict")
        return response

    def _with_notices(self, response: Response, notices: Sequence[Message]) -> Response:
        if notices:
            text = "\n".join(
                self.translator.translate(notice).replace("`", "") for notice in notices
            )
            # Not strict, or it would be left out on the way back from a sign-in at another site.
            response.set_cookie(COOKIE("notices"), quote(text), httponly=True, samesite="lax")
        return response


def address_of(request: Request) -> str:
    return f"{request.url.path}?{request.url.query}".rstrip("?")


async def _page(request: Request) -> Page:
    return Page(request)


ThisPage = Annotated[Page, Depends(_page)]
