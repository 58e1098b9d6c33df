"""The two ways that `toolstudio diff` prints changes."""

import click

from toolstudio.analysis.diff.change import IMPACT_LABELS, Change, Impact, any_breaks
from toolstudio.analysis.diff.text import word_changes
from toolstudio.analysis.rubric.report import Report
from toolstudio.cli.console import print_document, printable, translate
from toolstudio.clients.registry import TOKEN_COUNTERS
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import compact

_COLOURS = dict(zip(Impact, ("red", "yellow", "cyan", "green"), strict=True))
# These are git's marks for changed words, which can be read without colour.
_WORD_STYLES = {"kept": ("{}", None), "removed": ("[-{}-]", "red"), "added": ("{{+{}+}}", "green")}


def print_json(changes: list[Change], old: Report, new: Report) -> None:
    document = {
        "breaking": any_breaks(changes),
        "changes": [
            {
                "kind": change.kind,
                "impact": change.impact,
                "tool": change.tool,
                "pointer": change.pointer,
                "message": translate(change.message),
            }
            for change in changes
        ],
        "score": {"old": old.score, "new": new.score},
        "tokens": {"old": old.tokens, "new": new.tokens},
    }
    print_document(compact(document) + "\n")


def print_changes(changes: list[Change]) -> None:
    for change in changes:
        label = click.style(translate(IMPACT_LABELS[change.impact]), _COLOURS[change.impact])
        owner = click.style(printable(change.tool or change.pointer), bold=True)
        click.echo(f"{label}  {owner}  {printable(translate(change.message))}")
        if change.prose:
            click.echo(f"    {_highlight_changes(*change.prose)}")
    if not changes:
        click.echo(translate(Message("No changes.")))


def print_totals(old: Report, new: Report) -> None:
    tokens = " · ".join(
        f"{vendor.label} {'≈' * vendor.estimated}{new.tokens[key] - old.tokens[key]:+,}"
        for key, vendor in TOKEN_COUNTERS.items()
    )
    click.echo(
        "\n" + translate(Message("Score: {old:.1f} → {new:.1f}", old=old.score, new=new.score))
    )
    click.echo(translate(Message("Tokens a turn: {tokens}", tokens=tokens)))


def _highlight_changes(old: str, new: str) -> str:
    pieces = []
    for change, words in word_changes(old, new):
        marks, colour = _WORD_STYLES[change]
        pieces.append(click.style(marks.format(printable(words)), colour))
    return "".join(pieces)
