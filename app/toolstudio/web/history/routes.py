"""A toolset's revisions: listing, comparing and restoring."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from toolstudio.http.fields import Text
from toolstudio.http.permissions import CanEdit, CanRead
from toolstudio.i18n.message import Message
from toolstudio.services.review import comments
from toolstudio.services.review.comparison import compare
from toolstudio.services.toolsets import history
from toolstudio.web import urls
from toolstudio.web.components.diff import DiffView
from toolstudio.web.components.pagination import Skip
from toolstudio.web.history.views import TrendView
from toolstudio.web.page import ThisPage
from toolstudio.web.tools.views import rename_notices

router = APIRouter()


@router.get(urls.history.path)
def revisions(access: CanRead, page: ThisPage, last: Annotated[int, Query(ge=0)] = 0) -> Response:
    latest = history.latest(access)
    listed = history.listed(access, min(last or latest, latest))
    return page.render("history/list.html", revisions=listed, latest=latest)


@router.get(urls.history_trend.path)
def trend(access: CanRead, page: ThisPage) -> Response:
    return page.fragment("history/trend.html", trend=TrendView(history.trend(access), page.vendor))


@router.get(urls.compare.path)
def comparison(access: CanRead, page: ThisPage, old: int, new: int, skip: Skip = 0) -> Response:
    latest = history.latest(access)
    threads = comments.list_threads(access) if new == latest else None
    can_restore = access.may_edit and 0 < old < latest
    restore_url = urls.restore_revision(access.id, old) if can_restore else None
    diff = DiffView(compare(access, old, new), threads, skip, restore_url=restore_url)
    return page.render("history/compare.html", diff=diff, latest=latest)


@router.post(urls.restore_revision.path)
def restore(access: CanEdit, page: ThisPage, number: int, tool: Text = "") -> Response:
    restored = history.restore(access, number, tool or None)
    done = Message(
        "Restored from revision {old}, as revision {new}.", old=number, new=restored.revision
    )
    notice = done if restored.revision else Message("The draft is already like that.")
    return page.redirect(urls.history(access.id), [notice, *rename_notices(restored.new_names)])
