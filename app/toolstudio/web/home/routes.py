"""The list of toolsets."""

from fastapi import APIRouter, Response

from toolstudio.http.dependencies import Db
from toolstudio.http.permissions import CurrentUser, IsOwner, IsOwnerOfDeleted
from toolstudio.services.toolsets import toolsets
from toolstudio.services.toolsets.examples import EXAMPLES
from toolstudio.web.page import ThisPage

router = APIRouter()


@router.get("/healthz")
async def health() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/")
def home(db: Db, page: ThisPage, user: CurrentUser, q: str = "", deleted: str = "") -> Response:
    found = toolsets.search(db, user, q)
    living = [toolset for toolset in found if not toolset.is_deleted]
    return page.render(
        "home.html",
        q=q,
        living=living,
        trash=[toolset for toolset in found if toolset.is_deleted],
        just_deleted=deleted,
        examples=EXAMPLES,
    )


@router.get("/inbox")
def inbox(page: ThisPage) -> Response:
    return page.render("inbox.html")


@router.post("/toolsets/{toolset_id}/delete")
def delete(access: IsOwner, page: ThisPage) -> Response:
    toolsets.set_deleted(access, True)
    return page.redirect(f"/?deleted={access.id}")


@router.post("/toolsets/{toolset_id}/restore")
def restore(access: IsOwnerOfDeleted, page: ThisPage) -> Response:
    toolsets.set_deleted(access, False)
    return page.redirect(f"/toolsets/{access.id}")


@router.post("/toolsets/{toolset_id}/erase")
def erase(access: IsOwnerOfDeleted, page: ThisPage) -> Response:
    toolsets.erase(access)
    return page.redirect("/")
