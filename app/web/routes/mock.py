"""The mock's page: connecting a client, its tokens, and the log of its calls."""

from fastapi import APIRouter, Response

from app.services import mock, toolsets
from app.services.access import Access
from app.spec.message import Message
from app.web.fields import Text
from app.web.page import Page, ThisPage
from app.web.permissions import IN_PERSON, Edits, Reads
from app.web.views.client_setup import setups

router = APIRouter(prefix="/toolsets/{toolset_id}/mock")


def _connection(access: Access, page: Page, token: str) -> dict[str, object]:
    url = f"{page.public_url}/mock/{access.id}/mcp"
    return {
        "address": url,
        "setups": setups(access.header, url, token),
        "tokens": mock.tokens(access),
    }


@router.get("")
def overview(access: Reads, page: ThisPage) -> Response:
    _, left_out = mock.servable(toolsets.load(access))
    connection = _connection(access, page, "TOKEN")
    return page.render(
        "mock/page.html", 200, left_out=left_out, calls=mock.calls(access), **connection
    )


@router.get("/calls")
def calls(access: Reads, page: ThisPage, newest: str = "") -> Response:
    logged = mock.calls(access)
    if not logged or logged[0].id == newest:
        return Response(status_code=204)
    return page.part("mock/calls.html", calls=logged)


@router.post("/calls/{call_id}")
def save_call(access: Edits, page: ThisPage, call_id: str) -> Response:
    call = mock.save_call(access, call_id, page.speaker.say(Message("From the mock")))
    return page.redirect(f"/toolsets/{access.id}/tools/{call.tool_id}/try")


@router.post("/tokens", dependencies=[IN_PERSON])
def add_token(access: Reads, page: ThisPage, label: Text = "") -> Response:
    secret = mock.add_token(access, label.strip())
    return page.part("mock/new_token.html", 200, secret=secret, **_connection(access, page, secret))


@router.post("/tokens/{token_id}/revoke")
def revoke_token(access: Reads, page: ThisPage, token_id: str) -> Response:
    mock.revoke_token(access, token_id)
    return page.reload()
