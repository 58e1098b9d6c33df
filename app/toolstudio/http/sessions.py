"""Reads a request's token or session cookie, and sets and clears that cookie."""

from starlette.requests import Request
from starlette.responses import Response

from toolstudio.db.credentials import LIFETIMES
from toolstudio.db.enums import CredentialKind
from toolstudio.http.dependencies import COOKIE
from toolstudio.services.auth import signin
from toolstudio.services.auth.records import Credential


def credential_of(request: Request) -> Credential | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    database, is_mock = request.app.state.database, request.scope["path"].startswith("/mock/")
    if scheme.lower() == "bearer":
        kinds = [CredentialKind.TOKEN, CredentialKind.MOCK] if is_mock else [CredentialKind.TOKEN]
        return signin.identify(database, kinds, token.strip())
    return signin.identify(
        database, [CredentialKind.SESSION], request.cookies.get(_session_cookie(request), "")
    )


def _session_cookie(request: Request) -> str:
    # With the port, so that two studios on one machine do not sign each other out.
    port = request.headers["host"].rpartition(":")[2]
    return COOKIE(f"session{port if port.isascii() and port.isdigit() else ''}")


def set_session_cookie(request: Request, response: Response, secret: str) -> Response:
    public_url = request.app.state.config.url or ""
    response.set_cookie(
        _session_cookie(request),
        secret,
        max_age=int(LIFETIMES[CredentialKind.SESSION].total_seconds()),
        httponly=True,
        samesite="lax",
        secure=request.url.scheme == "https" or str(public_url).startswith("https:"),
    )
    return response


def clear_session_cookie(request: Request, response: Response) -> Response:
    response.delete_cookie(_session_cookie(request))
    # The tab's undo steps and unsaved text must not pass to the next person.
    response.headers["Clear-Site-Data"] = '"storage"'
    return response
