"""Signing in and out. Only signing out needs a user."""

from fastapi import APIRouter, Request, Response

from app.services import accounts, passwords, signin
from app.spec.errors import NotFound
from app.store.tables.people import Kind
from app.web.fields import Back, Text
from app.web.identity import credential_of, signed_in, signed_out
from app.web.page import Db, ThisPage
from app.web.permissions import SignIn, ThisVisitor, User

router = APIRouter()


@router.get("/signin")
def form(page: ThisPage, back: str = "/") -> Response:
    return page.render("people/signin.html", onward=back)


@router.post("/signin")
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
    return signed_in(request, page.redirect(back), secret)


@router.get("/start/{secret}")
def with_start_link(db: Db, page: ThisPage, visitor: ThisVisitor, secret: str) -> Response:
    try:
        session = signin.with_link(db, Kind.START, secret, visitor)
    except NotFound:
        # The browser that the server opened has used it, and then the printed one is clicked.
        if credential_of(page.request):
            return page.redirect("/")
        raise
    return signed_in(page.request, page.redirect("/"), session)


@router.get("/link/{secret}")
def personal_link(db: Db, page: ThisPage, secret: str) -> Response:
    return page.render("people/link.html", link=signin.preview(db, Kind.LINK, secret))


@router.post("/link/{secret}")
def with_personal_link(db: Db, page: ThisPage, visitor: ThisVisitor, secret: str) -> Response:
    session = signin.with_link(db, Kind.LINK, secret, visitor)
    return signed_in(page.request, page.redirect("/account"), session)


@router.get("/join/{secret}")
def invitation(db: Db, page: ThisPage, secret: str) -> Response:
    invite = signin.preview(db, Kind.INVITE, secret)
    current = credential_of(page.request)
    return page.render(
        "people/join.html", invite=invite, current=current, shortest=passwords.SHORTEST
    )


@router.post("/join/{secret}")
def with_invite(
    db: Db, page: ThisPage, visitor: ThisVisitor, secret: str, name: Text = "", password: Text = ""
) -> Response:
    session = signin.with_invite(db, secret, name, password, visitor)
    return signed_in(page.request, page.redirect("/"), session)


@router.post("/signout")
def sign_out(db: Db, page: ThisPage, user: User, sign_in: SignIn) -> Response:
    accounts.revoke(db, user, sign_in.id)
    return signed_out(page.request, page.redirect("/signin"))
