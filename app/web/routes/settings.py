"""The pages that edit a toolset's own fields. Each has a form, and a part that follows typing."""

from typing import Literal

from fastapi import APIRouter, Response

from app.contract.notes import Convention
from app.rubric import waivers
from app.services import comments, toolsets
from app.services.access import Access
from app.services.analysis import open_toolset
from app.spec.edits import HEADER
from app.web.page import Page, ThisPage
from app.web.permissions import Reads
from app.web.views import charts
from app.web.views.budget import BudgetView
from app.web.views.convention import ConventionView
from app.web.views.listing import ListingView

router = APIRouter(prefix="/toolsets/{toolset_id}")
Topic = Literal["settings", "listing", "responses", "budget"]


def context(access: Access, page: Page, topic: Topic) -> dict[str, object]:
    header = toolsets.header(access)
    shared: dict[str, object] = {"topic": topic, "header": header}
    match topic:
        case "settings":
            granted = waivers.read(header.fields, whole_toolset=True)
            return shared | {"waivers": granted, "threads": comments.listed(access, HEADER)}
        case "listing":
            return shared | {"it": ListingView(access)}
        case "responses":
            names = Convention.of(header.fields)
            shown = ConventionView(names, open_toolset(access), page.speaker.say) if names else None
            return shared | {"convention": shown}
        case "budget":
            return shared | {"it": BudgetView(open_toolset(access), page.vendor), "charts": charts}


@router.get("/{topic}")
def settings(access: Reads, page: ThisPage, topic: Topic) -> Response:
    return page.render(f"{topic}/page.html", 200, **context(access, page, topic))
