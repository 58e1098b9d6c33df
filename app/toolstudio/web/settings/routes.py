"""The pages that edit a toolset's own fields. Each has a form and a live preview."""

from fastapi import APIRouter, Response

from toolstudio.analysis.rubric import severities, waivers
from toolstudio.design.edits import TOOLSET
from toolstudio.http.permissions import CanRead
from toolstudio.services.auth.access import Access
from toolstudio.services.review import comments
from toolstudio.services.toolsets import toolsets
from toolstudio.services.toolsets.scoring import open_toolset
from toolstudio.web import urls
from toolstudio.web.components.pagination import RowQuery, WantedRows
from toolstudio.web.page import Page, ThisPage
from toolstudio.web.settings.budget_view import BudgetView
from toolstudio.web.settings.convention_view import ConventionView
from toolstudio.web.settings.listing_view import ListingView
from toolstudio.web.settings.primitives_view import PrimitivesView

router = APIRouter()
Topic = urls.SettingsTopic


def context(access: Access, page: Page, topic: Topic, rows: RowQuery) -> dict[str, object]:
    settings = toolsets.settings(access)
    folder = "settings/general" if topic == "settings" else f"settings/{topic}"
    shared: dict[str, object] = {"topic": topic, "folder": folder, "settings": settings}
    match topic:
        case "settings":
            return shared | {
                "waivers": waivers.in_effect(settings),
                "severities": severities.in_effect(settings),
                "adjustable_rules": severities.adjustable_rules(),
                "threads": comments.list_threads(access, TOOLSET),
            }
        case "listing":
            return shared | {"view": ListingView(open_toolset(access))}
        case "responses":
            names = settings.convention
            shown = (
                ConventionView(names, open_toolset(access), page.translator.translate)
                if names
                else None
            )
            return shared | {"convention": shown}
        case "budget":
            return shared | {"view": BudgetView(open_toolset(access), page.vendor)}
        case "resources":
            toolset = open_toolset(access)
            view = PrimitivesView(toolset, page.vendor, rows)
            return shared | {"settings": toolset.settings, "view": view}


@router.get(urls.settings.path)
def settings_page(access: CanRead, page: ThisPage, topic: Topic, rows: WantedRows) -> Response:
    values = context(access, page, topic, rows)
    return page.render(f"{values['folder']}/page.html", 200, **values)
