"""Making a release, and reading those that were made."""

from fastapi import APIRouter, Response

from app.formats.exports import FORMATS
from app.services import releases, reviews
from app.services.comparison import compare
from app.web import downloads
from app.web.fields import Text
from app.web.page import ThisPage
from app.web.permissions import Edits, Reads
from app.web.views.diff import DiffView, Skip

router = APIRouter(prefix="/toolsets/{toolset_id}/releases")


@router.get("")
def listing(access: Reads, page: ThisPage) -> Response:
    return page.render("review/releases.html", releases=releases.listed(access))


@router.post("")
def publish(
    access: Edits, page: ThisPage, stamp: Text = "", version: Text = "", notes: Text = ""
) -> Response:
    version = releases.publish(access, stamp, version, notes)
    return page.redirect(f"/toolsets/{access.id}/releases/{version}")


@router.get("/{version}")
def release(access: Reads, page: ThisPage, version: str, skip: Skip = 0) -> Response:
    found = releases.get(access, version)
    diff = DiffView(compare(access, found.previous, found.row.revision), None, skip)
    closed = reviews.closed(access, found.previous, found.row.revision)
    return page.render(
        "review/release.html", release=found, reviews=closed, diff=diff, formats=FORMATS
    )


@router.get("/{version}/export/{format_name}")
def download(access: Reads, page: ThisPage, version: str, format_name: str) -> Response:
    return downloads.attachment(page, releases.design(access, version), format_name)
