"""One Jinja environment for each language, so that macros can speak it too."""

import operator
import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from urllib.parse import quote

from babel.dates import format_timedelta
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from app import ROOT
from app.changes.change import IMPACT_LABELS
from app.changes.text import word_changes
from app.responses import cases, effects, formats
from app.routing.check import VERDICTS
from app.rubric.rule import AXIS_LABELS, SEVERITY_LABELS
from app.rubric.scoring import MOST_POINTS
from app.services import markdown
from app.services.access import ROLE_LABELS
from app.services.language import LANGUAGES, Speaker, speaker_for
from app.spec import anchors, listing, pointers, prompts
from app.spec.design import CLIENTS, in_document
from app.spec.jsontext import compact, pretty
from app.spec.message import Message
from app.spec.shape import KIND_LABELS
from app.stubs.source import slug
from app.tokens.vendors import VENDORS
from app.web.views.controls import control, dom_id
from app.web.views.findings import page_of, tab_of
from app.web.views.trial import BASES


def markup(speaker: Speaker, message: Message) -> Markup:
    """Backticks in our own wording become code. The values are only ever text."""
    wording = _with_code(speaker.wording(message.text))
    values = {
        key: markup(speaker, value) if isinstance(value, Message) else value
        for key, value in message.values.items()
    }
    return wording.format(**values) if values else wording


@cache
def _with_code(wording: str) -> Markup:
    return Markup(re.sub("`([^`]*)`", r"<code>\1</code>", str(escape(wording))))


def band(score: float, most: float = MOST_POINTS) -> str:
    """By the figure as it is shown, so that one figure never has two colours."""
    score = round(score, 1)
    return "good" if score >= most * 0.75 else "fair" if score >= round(most * 0.4, 1) else "poor"


def query(pairs: Iterable[str], name: str) -> str:
    return "&".join(f"{name}={quote(value)}" for value in pairs)


def browser_of(agent: str) -> str:
    """Enough of a `User-Agent` to tell one's own devices apart."""
    browsers = ("Edg", "Whale", "SamsungBrowser", "Firefox", "Chrome", "Safari")
    systems = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")
    found = (next((name for name in names if name in agent), "") for names in (browsers, systems))
    return " · ".join(filter(None, found)).replace("Edg", "Edge") or agent


@cache
def environment(language: str) -> Environment:
    speaker = speaker_for([language])

    def translate(text: str, **values: object) -> Markup:
        return markup(speaker, Message(text, **values))

    def translate_count(one: str, many: str, count: int) -> Markup:
        # Korean has no plural, so only `many` has a translation.
        return translate(one if count == 1 and language == "en" else many, count=count)

    def ago(moment: datetime) -> str:
        elapsed = moment - datetime.now(UTC)
        if abs(elapsed) < timedelta(minutes=1):
            return speaker.say(Message("just now"))
        return format_timedelta(elapsed, add_direction=True, locale=language)

    jinja = Environment(
        loader=FileSystemLoader(ROOT / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.filters |= {
        "say": lambda message: markup(speaker, message),
        "points": "{:.1f}".format,
        "number": "{:,}".format,
        "band": band,
        "ago": ago,
        "dom_id": dom_id,
        "as_query": query,
        "markdown": markdown.rendered,
        "translated": translate,
        "browser": browser_of,
        "as_json": compact,
        "as_pretty": pretty,
        "in_document": in_document,
        "place_label": anchors.label,
    }
    # Jinja's own `sequence` takes text and objects too.
    jinja.tests["list"] = lambda value: isinstance(value, list)
    jinja.globals |= {
        "_": translate,
        "counted": translate_count,
        # For macros that every keystroke calls again with the same arguments.
        "remembered": lru_cache(maxsize=2_048)(operator.call),
        "control": control,
        "word_changes": word_changes,
        "tab_of": tab_of,
        "IMPACTS": IMPACT_LABELS,
        "ROLES": ROLE_LABELS,
        "KINDS": KIND_LABELS,
        "slug": slug,
        "child": pointers.child,
        "page_of": page_of,
        "LISTED": listing.LABELS,
        "VERDICTS": VERDICTS,
        "PROMPT_KINDS": prompts.KINDS,
        "BASES": BASES,
        "ERROR_KINDS": cases.KINDS,
        "OUTCOMES": cases.OUTCOMES,
        "GUARDS": effects.GUARDS,
        "JUSTIFIED_HINTS": effects.JUSTIFIED_HINTS,
        "READERS": formats.READERS,
        "language": language,
        "LANGUAGES": LANGUAGES,
        "AXES": AXIS_LABELS,
        "SEVERITIES": SEVERITY_LABELS,
        "CLIENTS": CLIENTS,
        "VENDORS": VENDORS,
    }
    return jinja
