"""A browser's trip to the provider. It is kept in a cookie, so any process can see it home.

The cookie is named after the attempt's `state`, so only the browser that set out has it, and each
tab has its own. It needs no signature: the secrets in it are checked when they are used.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode

from fastapi import Response
from pydantic import BaseModel, Field

from toolstudio.db.credentials import TRIP_LIFETIME
from toolstudio.http.dependencies import COOKIE
from toolstudio.http.fields import BackInQuery
from toolstudio.services.auth.attempt import Attempt
from toolstudio.web import urls
from toolstudio.web.page import Page

_PREFIX = COOKIE("sso_")
# Proxies refuse a request whose cookies are too long, so abandoned trips must not pile up.
_MOST_TRIPS = 3


class Trip(BaseModel):
    attempt: Attempt = Field(default_factory=Attempt)
    back: BackInQuery = "/"
    # The secret of the invite to redeem, or of the permit to link an account.
    invite: str = ""
    permit: str = ""


def remember(page: Page, response: Response, trip: Trip) -> Response:
    # Browsers list cookies of one path from the oldest to the newest.
    earlier = [name for name in page.request.cookies if name.startswith(_PREFIX)]
    for name in earlier[: 1 - _MOST_TRIPS]:
        response.delete_cookie(name, urls.sso.path)
    response.set_cookie(
        _PREFIX + trip.attempt.state,
        urlsafe_b64encode(trip.model_dump_json().encode()).decode().rstrip("="),
        max_age=int(TRIP_LIFETIME.total_seconds()),
        path=urls.sso.path,
        httponly=True,
        samesite="lax",
        secure=page.public_url.startswith("https:"),
    )
    return response


def recall(page: Page, state: str) -> Trip | None:
    try:
        text = urlsafe_b64decode(page.request.cookies.get(_PREFIX + state, "") + "==")
        return Trip.model_validate_json(text)
    except ValueError:
        return None


def forget(response: Response, state: str) -> Response:
    response.delete_cookie(_PREFIX + state, urls.sso.path)
    return response
