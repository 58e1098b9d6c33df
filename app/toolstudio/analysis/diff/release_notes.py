"""Release notes in Markdown, drawn from a list of changes."""

import re
from collections.abc import Iterable
from itertools import groupby

from toolstudio.analysis.diff.change import Change, Impact
from toolstudio.i18n.message import Message, Translate

_MOST_LINES = 200
_HEADINGS = {
    Impact.BREAKING: Message("Breaking changes"),
    Impact.POSSIBLY_BREAKING: Message("Changes that may break callers"),
    Impact.ROUTING: Message("Changes to what a model will pick"),
    Impact.HARMLESS: Message("Other changes"),
}


def release_notes(changes: list[Change], translate: Translate) -> str:
    sections = [
        "\n".join(
            [
                f"### {translate(_HEADINGS[impact])}\n",
                *(_format_change(change, translate) for change in group),
            ]
        )
        for impact, group in groupby(changes[:_MOST_LINES], lambda change: change.impact)
    ]
    if rest := changes[_MOST_LINES:]:
        sections.append(translate(Message("And {count} more.", count=len(rest))))
    return "\n\n".join(sections)


def first_release_notes(tool_names: Iterable[str], translate: Translate) -> str:
    """Lists the tools, because a first release has nothing that it could have changed."""
    names = list(tool_names)
    lines = [f"- `{_escape(name)}`" for name in names[:_MOST_LINES]]
    sections = [translate(Message("The first release has these tools:")), "\n".join(lines)]
    if rest := names[_MOST_LINES:]:
        sections.append(translate(Message("And {count} more.", count=len(rest))))
    return "\n\n".join(sections)


def _format_change(change: Change, translate: Translate) -> str:
    tool = f"`{_escape(change.tool)}`: " if change.tool else ""
    return f"- {tool}{translate(_escape_values(change.message))}"


def _escape_values(message: Message) -> Message:
    return message.with_values(
        {
            key: _escape_values(value) if isinstance(value, Message) else _escape(str(value))
            for key, value in message.values.items()
        }
    )


def _escape(text: str) -> str:
    """Makes a design's text safe between backticks, by removing backticks and line breaks."""
    return re.sub(r"\s+", " ", text).replace("`", "'")[:200] or " "
