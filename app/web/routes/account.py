"""A person's own name, password, sign-ins and API tokens."""

from fastapi import APIRouter, Response

from app.services import accounts, passwords, signin
from app.spec.message import Message
from app.store.tables.people import Kind
from app.web.fields import Text
from app.web.identity import signed_in
from app.web.page import Db, ThisPage
from app.web.permissions import InPerson, SignIn, ThisVisitor

router = APIRouter(prefix="/account")


@router.get("")
def account(db: Db, page: ThisPage, user: InPerson, sign_in: SignIn) -> Response:
    return page.render(
        "people/account.html",
        sign_in=sign_in,
        needs_old_password=signin.needs_old_password(user, sign_in),
        shortest=passwords.SHORTEST,
        sessions=accounts.credentials_of(db, user, Kind.SESSION),
        tokens=accounts.credentials_of(db, user, Kind.TOKEN),
    )


@router.post("/name")
def rename(db: Db, page: ThisPage, user: InPerson, name: Text = "") -> Response:
    accounts.rename(db, user, name)
    return page.reload([Message("Your name was changed.")])


@router.post("/password")
def set_password(
    db: Db,
    page: ThisPage,
    user: InPerson,
    sign_in: SignIn,
    visitor: ThisVisitor,
    password: Text = "",
    old_password: Text = "",
) -> Response:
    if signin.needs_old_password(user, sign_in):
        signin.check_password(page.request.app.state.throttle, user, old_password, visitor)
    secret = signin.set_password(db, user, password, visitor)
    done = Message("Your password is set, and your other sign-ins have ended.")
    return signed_in(page.request, page.reload([done]), secret)


@router.post("/tokens")
def add_token(db: Db, page: ThisPage, user: InPerson, label: Text = "") -> Response:
    secret = accounts.add_token(db, user, label)
    tokens = accounts.credentials_of(db, user, Kind.TOKEN)
    return page.part("people/new_token.html", secret=secret, tokens=tokens)


@router.post("/credentials/{credential_id}/revoke")
def revoke(db: Db, page: ThisPage, user: InPerson, credential_id: str) -> Response:
    accounts.revoke(db, user, credential_id)
    return page.reload()
