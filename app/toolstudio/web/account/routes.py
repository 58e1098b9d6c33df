"""A person's own name, password, sign-ins and API tokens."""

from fastapi import APIRouter, Response

from toolstudio.db.enums import CredentialKind
from toolstudio.http.dependencies import Db
from toolstudio.http.fields import Text
from toolstudio.http.permissions import BrowserUser, SignIn, ThisVisitor
from toolstudio.http.sessions import set_session_cookie
from toolstudio.i18n.message import Message
from toolstudio.services.auth import accounts, passwords, signin
from toolstudio.web import urls
from toolstudio.web.page import ThisPage

router = APIRouter()


@router.get(urls.account.path)
def account(db: Db, page: ThisPage, user: BrowserUser, sign_in: SignIn) -> Response:
    return page.render(
        "account/page.html",
        sign_in=sign_in,
        needs_old_password=signin.needs_old_password(user, sign_in),
        min_length=passwords.MIN_LENGTH,
        sessions=accounts.credentials_of(db, user, CredentialKind.SESSION),
        tokens=accounts.credentials_of(db, user, CredentialKind.TOKEN),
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
    throttle = page.request.app.state.throttle
    if signin.needs_old_password(user, sign_in):
        signin.check_password(db, throttle, user, old_password, visitor)
    secret = signin.set_password(db, throttle, user, password, visitor)
    done = Message("Your password is set, and your other sign-ins have ended.")
    return set_session_cookie(page.request, page.reload([done]), secret)


@router.post(urls.api_tokens.path)
def add_token(db: Db, page: ThisPage, user: BrowserUser, label: Text = "") -> Response:
    secret = accounts.add_token(db, user, label)
    tokens = accounts.credentials_of(db, user, CredentialKind.TOKEN)
    return page.fragment("account/new_token.html", secret=secret, tokens=tokens)


@router.post(urls.revoke_credential.path)
def revoke(db: Db, page: ThisPage, user: BrowserUser, credential_id: str) -> Response:
    accounts.revoke(db, user, credential_id)
    return page.reload()
