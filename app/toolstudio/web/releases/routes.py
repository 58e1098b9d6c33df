"""Making a release, and reading those that were made."""

from fastapi import APIRouter, Response

from toolstudio.http import downloads
from toolstudio.http.fields import Flag, Text
from toolstudio.http.permissions import CanEdit, CanRead
from toolstudio.services.review import mentions, releases, reviews
from toolstudio.services.review.comparison import compare
from toolstudio.web import urls
from toolstudio.web.components.diff import DiffView
from toolstudio.web.components.pagination import Skip
from toolstudio.web.page import ThisPage
from toolstudio.web.releases.views import ReleaseDownloads, approvers

router = APIRouter()


@router.get(urls.releases.path)
def list_page(access: CanRead, page: ThisPage) -> Response:
    return page.render("releases/list.html", releases=releases.list_releases(access))


@router.post(urls.releases.path)
def publish(
    access: CanEdit,
    page: ThisPage,
    draft_version: Text = "",
    version: Text = "",
    notes: Text = "",
    accepts_break: Flag = False,
) -> Response:
    version = releases.publish(access, draft_version, version, notes, accepts_break)
    return page.redirect(urls.release(access.id, version))


@router.get(urls.release.path)
def release(access: CanRead, page: ThisPage, version: str, skip: Skip = 0) -> Response:
    found = releases.get(access, version)
    previous = releases.previous_revision(access, found)
    diff = DiffView(compare(access, previous, found.revision), None, skip)
    closed = reviews.closed_reviews(access, previous, found.revision)
    return page.render(
        "releases/release.html",
        release=found,
        reviews=closed,
        diff=diff,
        approvers=approvers(found, closed),
        handles=mentions.handles(access),
        downloads=ReleaseDownloads.of(releases.design(access, version)),
    )


@router.get(urls.download_release.path)
def download(access: CanRead, page: ThisPage, version: str, format_name: str) -> Response:
    return downloads.attachment(page.translator, releases.design(access, version), format_name)
