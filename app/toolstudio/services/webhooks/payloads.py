"""The body of a delivery, in each format."""

import html

from toolstudio.db.enums import WebhookFormat
from toolstudio.i18n.message import Message, Translate
from toolstudio.schema.json_values import JsonObject
from toolstudio.services.webhooks.events import Announcement, shortened

# Slack refuses a text of over 3,000 characters, and escaping can make one five times as long.
_LONGEST_IN_SLACK = 600
_ZERO_WIDTH_SPACE = "\u200b"


def _json(announcement: Announcement, link: str, translate: Translate) -> JsonObject:
    return {
        "type": announcement.event.type,
        "timestamp": announcement.at.isoformat(),
        "data": {
            "toolset": {"id": announcement.toolset_id, "name": announcement.toolset_name},
            "actor": {"name": announcement.user_name, "agent": announcement.agent},
            "headline": translate(announcement.headline),
            "url": link,
            **announcement.event.model_dump(exclude={"type"}),
        },
    }


def _slack(announcement: Announcement, link: str, translate: Translate) -> JsonObject:
    """Whatever a user wrote is plain text. Only the studio's own link is markup."""
    toolset = announcement.toolset_name or translate(Message("Untitled toolset"))
    headline = _as_slack_text(f"{toolset}: {translate(announcement.headline)}")
    texts = filter(None, [headline, _as_slack_text(announcement.event.text.strip())])
    label = translate(Message("Open in Tool Studio"))
    markup = f"<{html.escape(link, quote=False)}|{label}>"
    sections = [
        *({"type": "plain_text", "text": text, "emoji": False} for text in texts),
        {"type": "mrkdwn", "text": markup, "verbatim": True},
    ]
    return {
        # A notification shows this instead of the blocks.
        "text": headline,
        "mrkdwn": False,
        "unfurl_links": False,
        "unfurl_media": False,
        "blocks": [{"type": "section", "text": text} for text in sections],
    }


def _as_slack_text(text: str) -> str:
    """Slack reads `<…>` as a link or a mention, and its imitators read a bare `@channel` too."""
    escaped = html.escape(shortened(text, _LONGEST_IN_SLACK), quote=False)
    return escaped.replace("@", f"@{_ZERO_WIDTH_SPACE}")


PAYLOADS = {WebhookFormat.JSON: _json, WebhookFormat.SLACK: _slack}
