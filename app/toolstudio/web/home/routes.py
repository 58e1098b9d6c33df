"""The list of toolsets."""

from fastapi import APIRouter, Response

from toolstudio.http.dependencies import Db
from toolstudio.http.permissions import CurrentUser, IsOwner, IsOwnerOfDeleted
from toolstudio.services.toolsets import toolsets
from toolstudio.services.toolsets.examples import EXAMPLES
from toolstudio.web import urls
from toolstudio.web.page import ThisPage

router = APIRouter()


@router.get(urls.health.path)
def health(db: Db) -> dict[str, str]:
    db.check()
    return {"status": "ok"}


@router.get(urls.home.path)
def home(db: Db, page: ThisPage, user: CurrentUser, q: str = "", deleted: str = "") -> Response:
    found = toolsets.search(db, user, q)
    living = [toolset for toolset in found if not toolset.is_deleted]
    return page.render(
        "home/page.html",
        q=q,
        toolsets=living,
        trash=[toolset for toolset in found if toolset.is_deleted],
        just_deleted=deleted,
        examples=EXAMPLES,
    )


@router.get(urls.inbox.path)
def inbox(page: ThisPage) -> Response:
    return page.render("home/inbox.html")


@router.post(urls.delete_toolset.path)
def delete(access: IsOwner, page: ThisPage) -> Response:
    toolsets.set_deleted(access, True)
    return page.redirect(urls.home(deleted=access.id))


@router.post(urls.restore_toolset.path)
def restore(access: IsOwnerOfDeleted, page: ThisPage) -> Response:
    toolsets.set_deleted(access, False)
    return page.redirect(urls.toolset(access.id))


@router.post(urls.erase_toolset.path)
def erase(access: IsOwnerOfDeleted, page: ThisPage) -> Response:
    toolsets.erase(access)
    return page.redirect(urls.home())
