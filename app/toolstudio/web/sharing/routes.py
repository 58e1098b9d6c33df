"""Lists the shared arguments or errors, and shows the form for one of them."""

from fastapi import APIRouter, Response

from toolstudio.design.links.uses import ERROR, folded
from toolstudio.http.permissions import CanRead
from toolstudio.services.toolsets.scoring import open_toolset
from toolstudio.web import urls
from toolstudio.web.page import ThisPage
from toolstudio.web.sharing.views import SharingForm, groups_of, link_count

router = APIRouter()


@router.get(urls.shared.path)
def listing(access: CanRead, page: ThisPage, subject: urls.SharedSubject) -> Response:
    toolset = open_toolset(access)
    groups = [it for it in groups_of(toolset, subject) if it.tool_count > 1 or it.kind == ERROR]
    rows = [(group, link_count(toolset, group)) for group in groups]
    return page.render("sharing/list.html", subject=subject, rows=rows)


@router.get(urls.edit_shared.path)
def form(
    access: CanRead,
    page: ThisPage,
    subject: urls.SharedSubject,
    name: str = "",
    kind: str = "",
    link: str = "",
    new: bool = False,
) -> Response:
    """A name that is gone, as it is after a rename, leads back to the list."""
    toolset = open_toolset(access)
    named = [it for it in groups_of(toolset, subject) if folded(it.name) == folded(name)]
    if not named and not (new and subject == "errors" and name.strip()):
        return page.redirect(urls.shared(access.id, subject))
    # The one that was asked for comes first.
    named.sort(key=lambda group: group.kind != kind)
    shared = SharingForm(toolset, name.strip(), named, link)
    return page.render("sharing/form.html", subject=subject, shared=shared)
