"""The mock's page: connecting a client, its tokens, and the log of its calls."""

from fastapi import APIRouter, Response

from toolstudio.clients.client import Remote
from toolstudio.clients.registry import setups
from toolstudio.design.primitive_faults import primitive_faults
from toolstudio.design.profile_design import profile_named
from toolstudio.http.fields import Text
from toolstudio.http.permissions import NEEDS_BROWSER_SESSION, CanEdit, CanRead
from toolstudio.i18n.message import Message
from toolstudio.services.auth.access import Access
from toolstudio.services.evaluation import mock
from toolstudio.services.toolsets import toolsets
from toolstudio.web import urls
from toolstudio.web.page import Page, ThisPage

router = APIRouter()


def _connection(access: Access, page: Page, token: str, profile: str | None) -> dict[str, object]:
    chosen = None if profile is None else profile_named(access.settings, profile)
    path = (
        urls.profile_mock_server(access.id, chosen.slug) if chosen else urls.mock_server(access.id)
    )
    url = page.public_url + path
    return {
        "profile": chosen,
        "address": url,
        "setups": setups(access.settings.slug, Remote(url, {"Authorization": f"Bearer {token}"})),
        "tokens": mock.tokens(access),
    }


@router.get(urls.mock.path)
def overview(access: CanRead, page: ThisPage, profile: str | None = None) -> Response:
    design = toolsets.load(access, profile=profile)
    _, left_out = mock.servable(design)
    connection = _connection(access, page, "TOKEN", profile)
    return page.render(
        "mock/page.html",
        200,
        left_out=left_out,
        has_invalid_primitives=any(primitive_faults(design.settings)),
        calls=mock.calls(access),
        **connection,
    )


@router.get(urls.mock_calls.path)
def calls(access: CanRead, page: ThisPage, newest: str = "") -> Response:
    if all(call.id == newest for call in mock.calls(access, 1)):
        return Response(status_code=204)
    return page.fragment("mock/calls.html", calls=mock.calls(access))


@router.post(urls.save_mock_call.path)
def save_call(access: CanEdit, page: ThisPage, call_id: str) -> Response:
    call = mock.save_call(access, call_id, page.translator.translate(Message("From the mock")))
    return page.redirect(urls.editor(access.id, call.tool_id, "try"))


@router.post(urls.mock_tokens.path, dependencies=[NEEDS_BROWSER_SESSION])
def add_token(
    access: CanRead, page: ThisPage, label: Text = "", profile: str | None = None
) -> Response:
    # A profile that is gone is refused before a token is made that nobody would see.
    if profile is not None:
        profile_named(access.settings, profile)
    secret = mock.add_token(access, label.strip())
    return page.fragment(
        "mock/new_token.html", 200, secret=secret, **_connection(access, page, secret, profile)
    )


@router.post(urls.revoke_mock_token.path)
def revoke_token(access: CanRead, page: ThisPage, token_id: str) -> Response:
    mock.revoke_token(access, token_id)
    return page.reload()
