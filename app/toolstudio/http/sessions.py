"""Reads a request's token or session cookie, and sets and clears that cookie."""

import re

from starlette.requests import Request
from starlette.responses import Response

from toolstudio.db.credentials import LIFETIMES
from toolstudio.db.enums import CredentialKind
from toolstudio.http.dependencies import COOKIE
from toolstudio.services.auth import signin
from toolstudio.services.auth.records import Credential

# Every page and route of a toolset has such an address.
_IN_A_TOOLSET = re.compile("(?:/api)?/toolsets/([^/]+)")


def credential_of(request: Request) -> Credential | None:
    return requester_of(request).credential


def requester_of(request: Request) -> signin.Requester:
    """It reads their role along with their credential, which spares a request a transaction."""
    address = _IN_A_TOOLSET.match(request.scope["path"])
    toolset_id = address[1] if address else ""
    return signin.identify(request.app.state.database, *_presented(request), toolset_id)


def _presented(request: Request) -> tuple[list[CredentialKind], str]:
    """Returns the kinds of credential that the secret may be of, and the secret."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    is_mock = request.scope["path"].startswith("/mock/")
    if scheme.lower() == "bearer":
        kinds = [CredentialKind.TOKEN, CredentialKind.MOCK] if is_mock else [CredentialKind.TOKEN]
        return kinds, token.strip()
    return [CredentialKind.SESSION], request.cookies.get(_session_cookie(request), "")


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
