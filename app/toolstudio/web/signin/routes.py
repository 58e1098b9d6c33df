"""Signing in and out. Only signing out needs a user."""

from fastapi import APIRouter, Request, Response

from toolstudio.db.enums import CredentialKind
from toolstudio.errors import NotFound
from toolstudio.http.dependencies import Db
from toolstudio.http.fields import Back, Text
from toolstudio.http.permissions import CurrentUser, SignIn, ThisVisitor
from toolstudio.http.sessions import clear_session_cookie, credential_of, set_session_cookie
from toolstudio.services.auth import accounts, passwords, signin
from toolstudio.web import urls
from toolstudio.web.page import ThisPage

router = APIRouter()


@router.get(urls.sign_in.path)
def form(page: ThisPage, back: str = "/") -> Response:
    return page.render("signin/page.html", next_url=back)


@router.post(urls.sign_in.path)
def with_password(
    request: Request,
    db: Db,
    page: ThisPage,
    visitor: ThisVisitor,
    name: Text = "",
    password: Text = "",
    back: Back = "/",
) -> Response:
    secret = signin.with_password(db, request.app.state.throttle, name, password, visitor)
    return set_session_cookie(request, page.redirect(back), secret)


@router.get(urls.start_link.path)
def with_start_link(db: Db, page: ThisPage, visitor: ThisVisitor, secret: str) -> Response:
    try:
        session = signin.with_link(db, CredentialKind.START, secret, visitor)
    except NotFound:
        # The server opens this link itself, so a click on the printed copy finds it used.
        if credential_of(page.request):
            return page.redirect(urls.home())
        raise
    return set_session_cookie(page.request, page.redirect(urls.home()), session)


@router.get(urls.personal_link.path)
def personal_link(db: Db, page: ThisPage, secret: str) -> Response:
    return page.render(
        "signin/personal_link.html", link=signin.preview(db, CredentialKind.LINK, secret)
    )


@router.post(urls.personal_link.path)
def with_personal_link(db: Db, page: ThisPage, visitor: ThisVisitor, secret: str) -> Response:
    session = signin.with_link(db, CredentialKind.LINK, secret, visitor)
    return set_session_cookie(page.request, page.redirect(urls.account()), session)


@router.get(urls.invite_link.path)
def invitation(db: Db, page: ThisPage, secret: str) -> Response:
    invite = signin.preview(db, CredentialKind.INVITE, secret)
    current = credential_of(page.request)
    return page.render(
        "signin/join.html", invite=invite, current=current, min_length=passwords.MIN_LENGTH
    )


@router.post(urls.invite_link.path)
def with_invite(
    db: Db, page: ThisPage, visitor: ThisVisitor, secret: str, name: Text = "", password: Text = ""
) -> Response:
    session = signin.with_invite(db, secret, name, password, visitor)
    return set_session_cookie(page.request, page.redirect(urls.home()), session)


@router.post(urls.sign_out.path)
def sign_out(db: Db, page: ThisPage, user: CurrentUser, sign_in: SignIn) -> Response:
    accounts.revoke(db, user, sign_in.id)
    return clear_session_cookie(page.request, page.redirect(urls.sign_in()))
