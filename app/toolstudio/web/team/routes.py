"""A toolset's members, and what a release of it needs."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from toolstudio.analysis.rubric.scoring import MOST_POINTS
from toolstudio.db.enums import Role
from toolstudio.http.fields import Flag, Text
from toolstudio.http.permissions import NEEDS_BROWSER_SESSION, Admin, CanRead, IsOwner
from toolstudio.i18n.message import Message
from toolstudio.services.auth import accounts, sharing
from toolstudio.web import urls
from toolstudio.web.page import ThisPage

router = APIRouter(dependencies=[NEEDS_BROWSER_SESSION])


@router.get(urls.team.path)
def team(access: CanRead, page: ThisPage) -> Response:
    return page.render(
        "team/page.html", team=sharing.team(access), audience=sharing.audience(access)
    )


@router.post(urls.team_members.path)
def set_role(
    access: IsOwner, page: ThisPage, user_id: Text, role: Annotated[Role | None, Form()] = None
) -> Response:
    sharing.set_role(access, user_id, role)
    if user_id == access.user.id and not role:
        return page.redirect(urls.home())
    return page.reload([Message("The members were saved.")])


@router.post(urls.team_invites.path)
def invite(access: IsOwner, page: ThisPage, admin: Admin) -> Response:
    secret = accounts.invite(access.database, admin, "", access.id)
    return page.fragment(
        "people/invite_link.html", link=page.public_url + urls.invite_link(anchor=secret)
    )


@router.post(urls.leave_team.path)
def leave(access: CanRead, page: ThisPage) -> Response:
    sharing.set_role(access, access.user.id, None)
    return page.redirect(urls.home())


@router.post(urls.team_visibility.path)
def open_to_team(access: IsOwner, page: ThisPage, is_open: Flag) -> Response:
    sharing.open_to_team(access, is_open)
    return page.reload()


@router.post(urls.release_policy.path)
def set_policy(
    access: IsOwner,
    page: ThisPage,
    approvals: Annotated[int | None, Form(ge=0, le=99)] = None,
    min_score: Annotated[float, Form(ge=0, le=MOST_POINTS)] = 0,
) -> Response:
    sharing.set_policy(access, approvals, min_score)
    return page.reload([Message("What a release needs was saved.")])
