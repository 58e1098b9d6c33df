"""A browser's own choices: the language, and whose tokens to count."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response

from toolstudio.http.dependencies import COOKIE
from toolstudio.http.fields import Back
from toolstudio.web import urls
from toolstudio.web.page import ThisPage

router = APIRouter()
_A_YEAR = 365 * 24 * 60 * 60


@router.post(urls.preference.path)
def choose(
    page: ThisPage,
    name: Literal["language", "vendor"],
    value: Annotated[str, Form(pattern="^[a-z]{1,20}$")],
    back: Back = "/",
) -> Response:
    response = page.redirect(back)
    response.set_cookie(COOKIE(name), value, max_age=_A_YEAR, httponly=True, samesite="lax")
    return response
