"""An admin's page: inviting and removing colleagues."""

from fastapi import APIRouter, Response

from toolstudio.http.dependencies import Db
from toolstudio.http.fields import Flag, Text
from toolstudio.http.permissions import Admin
from toolstudio.services.auth import accounts, linking
from toolstudio.web import urls
from toolstudio.web.page import ThisPage

router = APIRouter()


@router.get(urls.people.path)
def people(db: Db, page: ThisPage, _: Admin) -> Response:
    sso = page.config.oidc
    return page.render(
        "people/page.html", people=accounts.people(db), sso=sso, sso_labels=linking.labels(db, sso)
    )


@router.post(urls.invites.path)
def invite(db: Db, page: ThisPage, admin: Admin, label: Text = "") -> Response:
    link = page.public_url + urls.invite_link(anchor=accounts.invite(db, admin, label))
    return page.fragment("people/new_invite.html", link=link, invites=accounts.people(db).invites)


@router.post(urls.set_admin.path)
def set_admin(db: Db, page: ThisPage, admin: Admin, user_id: str, is_admin: Flag) -> Response:
    accounts.set_admin(db, admin, user_id, is_admin)
    return page.reload()


@router.post(urls.remove_user.path)
def remove(db: Db, page: ThisPage, admin: Admin, user_id: str) -> Response:
    accounts.remove(db, admin, user_id)
    return page.reload()
