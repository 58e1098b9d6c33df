"""The list of profiles, each one's figures, and the form that makes or changes one."""

from fastapi import APIRouter, Response

from toolstudio.design.bindings.pinning import pin_text
from toolstudio.errors import StudioError
from toolstudio.http.permissions import CanEdit, CanRead
from toolstudio.services.toolsets.profiles import open_profile
from toolstudio.services.toolsets.scoring import open_toolset
from toolstudio.web import urls
from toolstudio.web.page import ThisPage
from toolstudio.web.profiles import views

router = APIRouter()


@router.get(urls.profiles.path)
def profiles(access: CanRead, page: ThisPage) -> Response:
    toolset = open_toolset(access)
    suggestions = views.suggestions(toolset, page.vendor, page.translator.translate)
    return page.render(
        "profiles/page.html", toolset=toolset, suggestions=suggestions, pin_text=pin_text
    )


@router.get(urls.profile_figures.path)
def figures(access: CanRead, page: ThisPage, profile: str) -> Response:
    try:
        scored = open_profile(access, profile)
    except StudioError as refusal:
        return page.fragment("profiles/figures.html", refusal=refusal)
    return page.fragment(
        "profiles/figures.html",
        refusal=None,
        whole=open_toolset(access),
        scored=scored,
        verdicts=views.client_verdicts(scored.report),
        left_out=views.mentioned_but_left_out(scored),
    )


@router.get(urls.profile_form.path)
def form(
    access: CanEdit, page: ThisPage, profile: str | None = None, suggested: str = ""
) -> Response:
    view = views.profile_form(open_toolset(access), profile, suggested, page.translator.translate)
    return page.render("profiles/form.html", form=view)
