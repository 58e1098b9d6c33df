"""The sections in a toolset's top bar, and the pages within each section."""

from collections.abc import Callable
from typing import NamedTuple

from toolstudio.i18n.message import Message
from toolstudio.web import urls


class NavPage(NamedTuple):
    # A page's template names itself by setting `current_page` to this.
    name: str
    label: Message
    # Builds the address from a toolset's id.
    url: Callable[[str], str]
    # Such a page is listed only for editors, and only while a model is set up.
    needs_model: bool = False


class NavSection(NamedTuple):
    label: Message
    # The top bar links to the first page.
    pages: tuple[NavPage, ...]


def _single_page(name: str, label: Message, url: Callable[[str], str]) -> NavSection:
    return NavSection(label, (NavPage(name, label, url),))


def _settings(topic: urls.SettingsTopic) -> Callable[[str], str]:
    return lambda toolset_id: urls.settings(toolset_id, topic)


SECTIONS = (
    NavSection(
        Message("Tools"),
        (
            NavPage("tools", Message("Tools"), urls.toolset),
            NavPage("resources", Message("Resources and MCP prompts"), _settings("resources")),
        ),
    ),
    NavSection(
        Message("Improve"),
        (
            NavPage("work", Message("Work list"), urls.work_list),
            NavPage("arguments", Message("Arguments"), lambda id_: urls.shared(id_, "arguments")),
            NavPage("errors", Message("Errors"), lambda id_: urls.shared(id_, "errors")),
            NavPage("hints", Message("Side effects"), urls.hints),
            NavPage("replace", Message("Find and replace"), urls.replace),
            NavPage("savings", Message("Savings"), urls.savings),
            NavPage("profiles", Message("Profiles"), urls.profiles),
            NavPage("budget", Message("Budget"), _settings("budget")),
            NavPage("model_drafts", Message("Model drafts"), urls.model_drafts, needs_model=True),
        ),
    ),
    NavSection(
        Message("Questions"),
        (
            NavPage("prompts", Message("Wording check"), urls.prompts),
            NavPage("board", Message("Make tools"), urls.board),
            NavPage("overlap", Message("Overlap"), urls.overlap),
            NavPage("runs", Message("Model runs"), urls.runs),
        ),
    ),
    _single_page("mock", Message("Mock"), urls.mock),
    _single_page("clients", Message("Clients"), urls.clients),
    NavSection(
        Message("Review"),
        (
            NavPage("review", Message("Next release"), urls.review),
            NavPage("suggestions", Message("Suggestions"), urls.suggestions),
            NavPage("comments", Message("Comments"), urls.comments),
            NavPage("history", Message("History"), urls.history),
            NavPage("releases", Message("Releases"), urls.releases),
        ),
    ),
    _single_page("export", Message("Export"), lambda toolset_id: urls.export(toolset_id, "mcp")),
    NavSection(
        Message("Settings"),
        (
            NavPage("settings", Message("General"), _settings("settings")),
            NavPage("listing", Message("Listing"), _settings("listing")),
            NavPage("responses", Message("Responses"), _settings("responses")),
            NavPage("team", Message("Team"), urls.team),
            NavPage("webhooks", Message("Webhooks"), urls.webhooks),
        ),
    ),
)
SECTION_OF_PAGE = {page.name: section for section in SECTIONS for page in section.pages}
