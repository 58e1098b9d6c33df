"""Release notes in Markdown, drawn from a list of changes."""

import re
from itertools import groupby

from app.changes.change import Change, Impact
from app.spec.message import Message, Say

_MOST_LINES = 200
_HEADINGS = {
    Impact.BREAKING: Message("Breaking changes"),
    Impact.POSSIBLY_BREAKING: Message("Changes that may break callers"),
    Impact.ROUTING: Message("Changes to what a model will pick"),
    Impact.HARMLESS: Message("Other changes"),
}


def release_notes(changes: list[Change], say: Say) -> str:
    sections = [
        "\n".join([f"### {say(_HEADINGS[impact])}\n", *(_line(change, say) for change in group)])
        for impact, group in groupby(changes[:_MOST_LINES], lambda change: change.impact)
    ]
    if rest := changes[_MOST_LINES:]:
        sections.append(say(Message("And {count} more.", count=len(rest))))
    return "\n\n".join(sections)


def _line(change: Change, say: Say) -> str:
    tool = f"`{_inert(change.tool)}`: " if change.tool else ""
    return f"- {tool}{say(_inert_message(change.message))}"


def _inert_message(message: Message) -> Message:
    return message.filled(
        {
            key: _inert_message(value) if isinstance(value, Message) else _inert(str(value))
            for key, value in message.values.items()
        }
    )


def _inert(text: str) -> str:
    """A design's text stands between backticks, where only these could end the quotation."""
    return re.sub(r"\s+", " ", text).replace("`", "'")[:200] or " "
