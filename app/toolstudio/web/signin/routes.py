"""Signing in and out. Only signing out needs a user."""

from fastapi import APIRouter, Request, Response

from toolstudio.db.enums import CredentialKind
from toolstudio.errors import NotFound
from toolstudio.http.dependencies import Db
from toolstudio.http.fields import Back, Flag, Text
from toolstudio.http.permissions import CurrentUser, SignIn, ThisVisitor
from toolstudio.http.sessions import clear_session_cookie, credential_of, set_session_cookie
from toolstudio.services.auth import accounts, linking, passwords, signin
from toolstudio.web import urls
from toolstudio.web.page import Page, ThisPage

router = APIRouter()


@router.get(urls.sign_in.path)
def form(page: ThisPage, back: str = "/") -> Response:
    return page.render("signin/page.html", next_url=back, sso=page.config.oidc)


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
    secret = signin.with_password(db, name, password, visitor)
    return set_session_cookie(request, page.redirect(back), secret)


def _link_page(page: Page, action: urls.Url, guide: str) -> Response:
    """The page that a one-time link opens, which sends the link's secret on to `action`."""
    return page.render("signin/link.html", action=action(), guide=f"guides/team#{guide}")


@router.get(urls.start_link.path)
def start_link(page: ThisPage) -> Response:
    return _link_page(page, urls.start_link, "set-up-the-first-account")


@router.post(urls.start_link.path)
def with_start_link(db: Db, page: ThisPage, visitor: ThisVisitor, secret: Text = "") -> Response:
    try:
        session = signin.with_link(db, CredentialKind.START, secret, visitor)
    except NotFound:
        # The server opens this link itself, so a click on the printed copy finds it used.
        if credential_of(page.request):
            return page.redirect(urls.home())
        raise
    return set_session_cookie(page.request, page.redirect(urls.home()), session)


@router.get(urls.personal_link.path)
def personal_link(page: ThisPage) -> Response:
    return _link_page(page, urls.preview_personal_link, "reset-a-lost-password")


@router.post(urls.preview_personal_link.path)
def preview_personal_link(db: Db, page: ThisPage, secret: Text = "") -> Response:
    link = signin.preview(db, CredentialKind.LINK, secret)
    return page.fragment("signin/personal_link.html", link=link, secret=secret)


@router.post(urls.personal_link.path)
def with_personal_link(db: Db, page: ThisPage, visitor: ThisVisitor, secret: Text = "") -> Response:
    session = signin.with_link(db, CredentialKind.LINK, secret, visitor)
    return set_session_cookie(page.request, page.redirect(urls.account()), session)


@router.get(urls.invite_link.path)
def invite_link(page: ThisPage) -> Response:
    return _link_page(page, urls.preview_invite_link, "invite-a-colleague")


@router.post(urls.preview_invite_link.path)
def preview_invite(db: Db, page: ThisPage, secret: Text = "") -> Response:
    return page.fragment(
        "signin/join.html",
        invite=signin.preview(db, CredentialKind.INVITE, secret),
        secret=secret,
        current=credential_of(page.request),
        min_length=passwords.MIN_LENGTH,
        sso=page.config.oidc,
    )


@router.post(urls.invite_link.path)
def with_invite(
    db: Db,
    page: ThisPage,
    visitor: ThisVisitor,
    secret: Text = "",
    name: Text = "",
    password: Text = "",
) -> Response:
    session = signin.with_invite(db, secret, name, password, visitor)
    return set_session_cookie(page.request, page.redirect(urls.home()), session)


@router.get(urls.sign_out.path)
def confirm_sign_out(db: Db, page: ThisPage, user: CurrentUser) -> Response:
    can_return = linking.has_way_in(db, page.config.oidc, user)
    return page.render("signin/sign_out.html", can_return=can_return)


@router.post(urls.sign_out.path)
def sign_out(
    db: Db, page: ThisPage, user: CurrentUser, sign_in: SignIn, is_confirmed: Flag = False
) -> Response:
    # Otherwise only someone with access to the server could let this person back in.
    if not (is_confirmed or linking.has_way_in(db, page.config.oidc, user)):
        return page.redirect(urls.sign_out())
    accounts.revoke(db, user, sign_in.id)
    return clear_session_cookie(page.request, page.redirect(urls.sign_in()))
