"""Sets up Jinja. Each language has its own environment, so that macros are translated too."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, MutableMapping
from datetime import UTC, datetime, timedelta
from functools import cache
from threading import Lock
from typing import Any

from babel.dates import format_timedelta
from cachetools import LRUCache, cached
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from toolstudio.analysis.rubric.rule import AXIS_LABELS
from toolstudio.bulk.parts import parts_of
from toolstudio.clients.client import SEVERITY_LABELS, Limit
from toolstudio.clients.registry import CLIENTS, RESULT_DISPLAYS, TOKEN_COUNTERS
from toolstudio.design import anchors, listing, prompts
from toolstudio.design.naming import slug
from toolstudio.design.responses import cases, effects
from toolstudio.design.tool import document_pointer
from toolstudio.drafting.registry import DRAFT_TASKS
from toolstudio.i18n.message import Message
from toolstudio.i18n.translator import LANGUAGES, Translator, translator_for
from toolstudio.paths import ROOT
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, compact, pretty
from toolstudio.schema.shape import KIND_LABELS
from toolstudio.services.auth.access import ROLE_LABELS, approvals_needed
from toolstudio.services.review import markdown
from toolstudio.web import urls
from toolstudio.web.components import badges
from toolstudio.web.components.controls import control, dom_id
from toolstudio.web.components.diff import word_segments
from toolstudio.web.components.findings import finding_url, format_cost, tab_of
from toolstudio.web.components.scores import band
from toolstudio.web.navigation import SECTION_OF_PAGE, SECTIONS
from toolstudio.web.redesign.offers import REDESIGNS, redesign_for
from toolstudio.web.sharing.views import shared_pages, use_url
from toolstudio.web.try_call.views import SOURCE_LABELS

_MOST_CACHED_CHARACTERS = 2_000_000


def markup(translator: Translator, message: Message) -> Markup:
    """Translates a message to HTML. Backticks in its wording become code. Values are escaped."""
    return _format(translator, translator.catalog.gettext(message.text), message.values)


def _format(translator: Translator, text: str, values: Mapping[str, object]) -> Markup:
    if not values:
        return _with_code(text)
    shown = {
        key: markup(translator, value) if isinstance(value, Message) else value
        for key, value in values.items()
    }
    return _with_code(text).format(**shown)


@cache
def _with_code(wording: str) -> Markup:
    return Markup(re.sub("`([^`]*)`", r"<code>\1</code>", str(escape(wording))))


def client_names(limits: Iterable[Limit]) -> str:
    return ", ".join(CLIENTS[limit.client].label for limit in limits)


def kind_label(kind: str) -> Message:
    return KIND_LABELS.get(kind, KIND_LABELS["union"])


def manual_url(guide: str) -> str:
    """`guide` is a page of the manual with an optional anchor, such as `guides/edit#the-tabs`."""
    name, _, anchor = guide.partition("#")
    return urls.manual_page(name, anchor=anchor) if name else urls.manual(anchor=anchor)


def browser_of(agent: str) -> str:
    """Enough of a `User-Agent` to tell one's own devices apart."""
    browsers = ("Edg", "Whale", "SamsungBrowser", "Firefox", "Chrome", "Safari")
    systems = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")
    found = (next((name for name in names if name in agent), "") for names in (browsers, systems))
    return " · ".join(filter(None, found)).replace("Edg", "Edge") or agent


def _fragment_cache() -> Callable[..., str]:
    """For `{% call cached(key) %}` around what most keystrokes leave as it is.

    The key must name the fragment, and hold all that it depends on.
    """
    fragments: LRUCache[object, str] = LRUCache(_MOST_CACHED_CHARACTERS, len)

    @cached(fragments, key=lambda *key, caller: key, lock=Lock())
    def render(*_: Hashable, caller: Callable[[], str]) -> str:
        return caller()

    return render


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each include and import copies the globals, which is slow with Jinja's `ChainMap`."""
        return {**self.globals, **(d or {})}


@cache
def environment(language: str) -> Environment:
    translator = translator_for([language])

    def translate(text: str, **values: object) -> Markup:
        return _format(translator, translator.catalog.gettext(text), values)

    def ngettext(singular: str, plural: str, count: int) -> Markup:
        text = translator.catalog.ngettext(singular, plural, count)
        return _format(translator, text, {"count": count})

    def ago(moment: datetime) -> str:
        elapsed = moment - datetime.now(UTC)
        # Another machine's clock may be a few seconds ahead.
        if -timedelta(minutes=1) < elapsed < timedelta(seconds=3):
            return translator.translate(Message("just now"))
        return format_timedelta(elapsed, add_direction=True, locale=language)

    jinja = _Environment(
        loader=FileSystemLoader(ROOT / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.filters |= {
        "translate": lambda message: markup(translator, message),
        "points": "{:.1f}".format,
        "number": "{:,}".format,
        "band": band,
        "ago": ago,
        "parts_of": parts_of,
        "dom_id": dom_id,
        "client_names": client_names,
        "cost": format_cost,
        "kind_label": kind_label,
        "manual_url": manual_url,
        "outcome_badge": badges.outcome_badge,
        "impact_badge": badges.impact_badge,
        "status_badge": badges.status_badge,
        "prompt_badge": badges.prompt_badge,
        "change_badge": badges.change_badge,
        "markdown": markdown.render,
        "translated": translate,
        "browser": browser_of,
        "as_json": compact,
        "as_pretty": pretty,
        "in_document": document_pointer,
        "place_label": anchors.label,
    }
    jinja.globals |= {
        "_": translate,
        "ngettext": ngettext,
        "cached": _fragment_cache(),
        "control": control,
        "word_changes": word_segments,
        "tab_of": tab_of,
        "approvals_needed": approvals_needed,
        "urls": urls,
        "ABSENT": ABSENT,
        "SECTIONS": SECTIONS,
        "SECTION_OF_PAGE": SECTION_OF_PAGE,
        "ROLES": ROLE_LABELS,
        "slug": slug,
        "child_pointer": pointers.child,
        "finding_url": finding_url,
        "shared_pages": shared_pages,
        "use_url": use_url,
        "redesign_for": redesign_for,
        "REDESIGNS": REDESIGNS,
        "LISTING_LABELS": listing.LABELS,
        "PROMPT_KINDS": prompts.KINDS,
        "SOURCE_LABELS": SOURCE_LABELS,
        "DRAFT_TASKS": DRAFT_TASKS,
        "ERROR_KINDS": cases.KINDS,
        "OUTCOMES": cases.OUTCOMES,
        "GUARDS": effects.GUARDS,
        "JUSTIFIED_HINTS": effects.JUSTIFIED_HINTS,
        "RESULT_DISPLAYS": RESULT_DISPLAYS,
        "language": language,
        "LANGUAGES": LANGUAGES,
        "AXES": AXIS_LABELS,
        "SEVERITIES": SEVERITY_LABELS,
        "SEVERITY_MEANINGS": badges.SEVERITY_MEANINGS,
        "CLIENTS": {client.id: client.label for client in CLIENTS.values()},
        "VENDORS": TOKEN_COUNTERS,
    }
    return jinja
