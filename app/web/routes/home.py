"""The list of toolsets."""

from fastapi import APIRouter, Response

from app.services import toolsets
from app.services.examples import EXAMPLES
from app.web.page import Db, ThisPage

router = APIRouter()


@router.get("/healthz")
async def health() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/")
def home(db: Db, page: ThisPage, q: str = "", deleted: str = "") -> Response:
    found = toolsets.search(db, q)
    living = [toolset for toolset in found if not toolset.is_deleted]
    return page.render(
        "home.html",
        q=q,
        living=living,
        trash=[toolset for toolset in found if toolset.is_deleted],
        just_deleted=deleted,
        examples=EXAMPLES,
    )


@router.post("/toolsets/{toolset_id}/delete")
def delete(db: Db, page: ThisPage, toolset_id: str) -> Response:
    toolsets.set_deleted(db, toolset_id, True)
    return page.redirect(f"/?deleted={toolset_id}")


@router.post("/toolsets/{toolset_id}/restore")
def restore(db: Db, page: ThisPage, toolset_id: str) -> Response:
    toolsets.set_deleted(db, toolset_id, False)
    return page.redirect(f"/toolsets/{toolset_id}")


@router.post("/toolsets/{toolset_id}/erase")
def erase(db: Db, page: ThisPage, toolset_id: str) -> Response:
    toolsets.erase(db, toolset_id)
    return page.redirect("/")
