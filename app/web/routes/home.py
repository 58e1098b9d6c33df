"""The list of toolsets."""

from fastapi import APIRouter, Response

from app.services import toolsets
from app.services.examples import EXAMPLES
from app.web.page import Db, ThisPage
from app.web.permissions import Owns, OwnsDeleted, User

router = APIRouter()


@router.get("/healthz")
async def health() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/")
def home(db: Db, page: ThisPage, user: User, q: str = "", deleted: str = "") -> Response:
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
def delete(access: Owns, page: ThisPage) -> Response:
    toolsets.set_deleted(access, True)
    return page.redirect(f"/?deleted={access.id}")


@router.post("/toolsets/{toolset_id}/restore")
def restore(access: OwnsDeleted, page: ThisPage) -> Response:
    toolsets.set_deleted(access, False)
    return page.redirect(f"/toolsets/{access.id}")


@router.post("/toolsets/{toolset_id}/erase")
def erase(access: OwnsDeleted, page: ThisPage) -> Response:
    toolsets.erase(access)
    return page.redirect("/")
