"""Signing in, joining and linking an account all go to the provider, and return to one address.

The Content-Security-Policy lets no form lead to another site, even by a redirect. So signing in is
a plain link, and the two forms are sent by htmx, which goes to the provider as a link would.
"""

from typing import Annotated

from fastapi import APIRouter, Depends, Response

from toolstudio.db.enums import CredentialKind
from toolstudio.errors import Forbidden, NotFound, StudioError
from toolstudio.http.dependencies import Db
from toolstudio.http.fields import BackInQuery, Text
from toolstudio.http.permissions import BrowserUser, SignIn, ThisVisitor
from toolstudio.http.sessions import credential_of, set_session_cookie
from toolstudio.http.statuses import status_of
from toolstudio.i18n.message import Message
from toolstudio.services.auth import linking, signin
from toolstudio.services.auth.identity import Identity
from toolstudio.services.auth.oidc_settings import OidcSettings
from toolstudio.web import urls
from toolstudio.web.page import Page, ThisPage
from toolstudio.web.sso import trips
from toolstudio.web.sso.trips import Trip

router = APIRouter()

# A longer address would not fit in the trip's cookie.
_LONGEST_BACK = 1_000


async def _settings(page: ThisPage) -> OidcSettings:
    if page.config.oidc is None:
        raise NotFound(Message("This studio has no single sign-on."))
    return page.config.oidc


Sso = Annotated[OidcSettings, Depends(_settings)]


def _set_out(page: Page, sso: OidcSettings, trip: Trip, asks_who: bool) -> Response:
    from toolstudio.services.auth import oidc

    url = oidc.authorization_url(sso, trip.attempt, page.public_url + urls.sso_callback(), asks_who)
    return trips.remember(page, page.redirect(url), trip)


def _failure(page: Page, trip: Trip, error: StudioError) -> Response:
    return page.render(
        "sso/failed.html",
        status_of(error),
        error=error,
        trip=trip,
        # Where a change of language leads. This page's own address works only once.
        back=urls.account() if trip.permit else urls.sign_in(back=trip.back),
    )


@router.get(urls.sso.path)
def sign_in(page: ThisPage, sso: Sso, back: BackInQuery = "/", again: bool = False) -> Response:
    trip = Trip(back=back if len(back.encode()) <= _LONGEST_BACK else "/")
    try:
        return _set_out(page, sso, trip, asks_who=again)
    except StudioError as error:
        return _failure(page, trip, error)


@router.post(urls.join_with_sso.path)
def join(db: Db, page: ThisPage, sso: Sso, secret: Text = "") -> Response:
    signin.preview(db, CredentialKind.INVITE, secret)
    return _set_out(page, sso, Trip(invite=secret), asks_who=True)


@router.post(urls.link_sso.path)
def link(
    db: Db,
    page: ThisPage,
    sso: Sso,
    user: BrowserUser,
    current: SignIn,
    visitor: ThisVisitor,
    current_password: Text = "",
) -> Response:
    signin.check_password(db, user, current, current_password, visitor)
    return _set_out(page, sso, Trip(permit=linking.permit(db, user)), asks_who=True)


@router.post(urls.unlink_sso.path)
def unlink(
    db: Db,
    page: ThisPage,
    sso: Sso,
    user: BrowserUser,
    current: SignIn,
    visitor: ThisVisitor,
    current_password: Text = "",
) -> Response:
    # This also shows that they still know the password, which is now their only way in.
    signin.check_password(db, user, current, current_password, visitor)
    linking.unlink(db, sso, user, current)
    return page.reload([Message("{provider} no longer signs you in.", provider=sso.label)])


@router.get(urls.sso_callback.path)
def callback(
    db: Db,
    page: ThisPage,
    sso: Sso,
    visitor: ThisVisitor,
    state: str = "",
    code: str = "",
    error: str = "",
    error_description: str = "",
) -> Response:
    if (trip := trips.recall(page, state)) is None:
        # Back or a reload brings someone here again after they have signed in.
        if credential_of(page.request):
            return page.redirect(urls.home())
        lost = Message("That sign-in took too long, or began in another browser. Try again.")
        return page.redirect(urls.sign_in(), [lost])
    try:
        identity = _identify(page, sso, trip, code, error_description or error)
        response = _arrive(db, page, sso, trip, identity, visitor)
    except StudioError as refusal:
        response = _failure(page, trip, refusal)
    return trips.forget(response, state)


def _identify(page: Page, sso: OidcSettings, trip: Trip, code: str, reason: str) -> Identity:
    from toolstudio.services.auth import oidc

    if reason or not code:
        raise Forbidden(
            Message("{provider} did not sign you in.", provider=sso.label),
            [Message("The reason: {reason}", reason=reason[:300])] if reason else [],
        )
    return oidc.identify(sso, trip.attempt, page.public_url + urls.sso_callback(), code)


def _arrive(
    db: Db, page: Page, sso: OidcSettings, trip: Trip, identity: Identity, visitor: signin.Visitor
) -> Response:
    if trip.permit:
        linking.link(db, credential_of(page.request), trip.permit, identity)
        linked = Message("You can now sign in with {provider}.", provider=sso.label)
        return page.redirect(urls.account(), [linked])
    session, new_name = signin.with_identity(db, sso, identity, trip.invite, visitor)
    welcome = Message("Welcome. Your name here is {name}. You can change it under Account.")
    notices = [welcome.with_values({"name": new_name})] if new_name else []
    return set_session_cookie(page.request, page.redirect(trip.back, notices), session)
