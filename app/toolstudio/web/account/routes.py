"""A person's own name, password, sign-ins and API tokens."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Response

from toolstudio.clients.client import Remote
from toolstudio.clients.registry import setups
from toolstudio.db.enums import CredentialKind, TokenScope
from toolstudio.http.dependencies import Db
from toolstudio.http.fields import Text
from toolstudio.http.permissions import BrowserUser, SignIn, ThisVisitor
from toolstudio.http.sessions import set_session_cookie
from toolstudio.i18n.message import Message
from toolstudio.services.auth import accounts, linking, passwords, signin
from toolstudio.services.auth.records import User
from toolstudio.services.auth.token_limits import TokenLimits
from toolstudio.services.toolsets import toolsets
from toolstudio.web import urls
from toolstudio.web.page import Page, ThisPage

router = APIRouter()


def _token_parts(db: Db, page: Page, user: User, secret: str) -> dict[str, Any]:
    remote = Remote(page.public_url + urls.mcp_server(), {"Authorization": f"Bearer {secret}"})
    return {
        "tokens": accounts.credentials_of(db, user, CredentialKind.TOKEN),
        "toolsets": {it.id: it.name for it in toolsets.search(db, user) if not it.is_deleted},
        "setups": setups("tool-studio", remote),
    }


@router.get(urls.account.path)
def account(db: Db, page: ThisPage, user: BrowserUser, sign_in: SignIn) -> Response:
    return page.render(
        "account/page.html",
        sign_in=sign_in,
        needs_old_password=signin.needs_old_password(user, sign_in),
        min_length=passwords.MIN_LENGTH,
        sso=page.config.oidc,
        sso_label=linking.labels(db, page.config.oidc, user.id).get(user.id),
        sessions=accounts.credentials_of(db, user, CredentialKind.SESSION),
        **_token_parts(db, page, user, "TOKEN"),
    )


@router.post(urls.account_name.path)
def rename(db: Db, page: ThisPage, user: BrowserUser, name: Text = "") -> Response:
    accounts.rename(db, user, name)
    return page.reload([Message("Your name was changed.")])


@router.post(urls.account_password.path)
def set_password(
    db: Db,
    page: ThisPage,
    user: BrowserUser,
    sign_in: SignIn,
    visitor: ThisVisitor,
    password: Text = "",
    old_password: Text = "",
) -> Response:
    signin.check_password(db, user, sign_in, old_password, visitor)
    secret = signin.set_password(db, user, password, visitor)
    done = Message("Your password is set, and your other sign-ins have ended.")
    return set_session_cookie(page.request, page.reload([done]), secret)


@router.post(urls.api_tokens.path)
def add_token(
    db: Db,
    page: ThisPage,
    user: BrowserUser,
    label: Text = "",
    scope: Annotated[TokenScope, Form()] = TokenScope.SUGGEST,
    toolset: Text = "",
    days: Annotated[int | None, Form()] = None,
) -> Response:
    secret = accounts.add_token(db, user, label, TokenLimits(scope, toolset or None), days)
    parts = _token_parts(db, page, user, secret)
    return page.fragment("account/new_token.html", secret=secret, **parts)


@router.post(urls.revoke_credential.path)
def revoke(db: Db, page: ThisPage, user: BrowserUser, credential_id: str) -> Response:
    accounts.revoke(db, user, credential_id)
    return page.reload()
