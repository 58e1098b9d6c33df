"""Whether a listing agrees with itself and its tools, and is ready for ChatGPT's directory."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from toolstudio.analysis.rubric.toolset_context import ToolsetContext
from toolstudio.analysis.selection.ranking import Ranking, Verdict, rank
from toolstudio.analysis.selection.search_index import IndexedTool
from toolstudio.analysis.text import mentions, names
from toolstudio.analysis.text.words import language, nfc, terms, with_translations, words
from toolstudio.clients.openai import CHATGPT_LISTING
from toolstudio.design.listing import LABELS
from toolstudio.design.responses.effects import JUSTIFIED_HINTS
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import as_object

_IN_BACKTICKS = re.compile(r"`([a-z]{1,32}_[a-z0-9_]{1,96})`")
_PROSE = ("shortDescription", "longDescription", "useWhen")
_NEEDED = ("displayName", "shortDescription", "longDescription", "category", "icon", "author")
_ADDRESSES = ("website", "support", "privacy", "terms")
_MOST_STARTERS, _LONGEST_STARTER, _MOST_ROUTED = 3, 128, 10
_POSITIVE_CASES, _NEGATIVE_CASES, _LONGEST_PACKAGE_NAME = 5, 3, 64


@dataclass(frozen=True)
class Requirement:
    label: Message
    faults: list[Message]


def routed_starters(catalog: ToolsetContext) -> list[tuple[str, Ranking]]:
    starters = catalog.settings.listing.starters[:_MOST_ROUTED]
    rankings = rank([tool.indexed for tool in catalog.tools], starters)
    return list(zip(starters, rankings, strict=True))


def disagreements(catalog: ToolsetContext) -> Iterator[Message]:
    listing = catalog.settings.listing
    texts = [(LABELS[key], listing[key]) for key in _PROSE]
    for label, text in [*texts, (Message("Instructions"), catalog.settings.instructions)]:
        for name in _missing_tools(text, catalog):
            yield Message("{label}: there is no tool named `{name}`.", label=label, name=name)
    for label, text in texts:
        if _shares_no_words(text, [tool.indexed for tool in catalog.tools]):
            yield Message("{label}: no tool uses any of its words.", label=label)
    whole = IndexedTool(listing.display_name, listing.long_description, "")
    for label, text in (texts[0], texts[2]) if whole.description else ():
        if _shares_no_words(text, [whole]):
            yield Message("{label}: the long description uses none of its words.", label=label)
    for starter, ranking in routed_starters(catalog):
        if ranking.verdict is Verdict.NONE:
            yield Message("The starter “{text}” leads to no tool.", text=starter)


def _missing_tools(text: str, catalog: ToolsetContext) -> list[str]:
    """Fields and scopes stand in backticks too, so there a name must be close to a tool's."""
    called = list(mentions.called_tools(text))
    return [
        name
        for name in dict.fromkeys([*called, *_IN_BACKTICKS.findall(text)])
        if name not in catalog.names and not any(name in it.vocabulary for it in catalog.tools)
        if (name in called and "-" not in name and names.verb_of(words(name)))
        or get_close_matches(name, catalog.names, n=1, cutoff=0.9)
    ]


def _shares_no_words(text: str, others: list[IndexedTool]) -> bool:
    """Whether `text` has no word in common with any of the others in its own language."""
    own, spoken = with_translations(terms(nfc(text))), language(nfc(text))
    theirs = [f"{it.name} {it.description}" for it in others if it.language == spoken]
    return bool(own and theirs) and all(
        own.isdisjoint(with_translations(terms(nfc(t)))) for t in theirs
    )


def chatgpt_requirements(design: Design, refusals: list[Message]) -> list[Requirement]:
    """`refusals` are the errors of a check for ChatGPT as the client."""
    listing = design.settings.listing
    return [
        Requirement(
            Message("The listing is filled in, within its limits"),
            listing.faults(_NEEDED, ["icon"])
            + listing.private_addresses(["icon"])
            + listing.too_long(CHATGPT_LISTING)
            + listing.version_faults(),
        ),
        Requirement(
            Message("Website, support, privacy and terms have https addresses"),
            listing.faults(_ADDRESSES, _ADDRESSES) + listing.private_addresses(_ADDRESSES),
        ),
        Requirement(Message("The server has a public address"), list(_server_faults(design))),
        Requirement(Message("The starters fit"), list(_starter_faults(listing.starters))),
        Requirement(
            Message("Each tool states its three hints, with a reason for each"),
            [fault for tool in design.tools for fault in _hint_faults(tool)],
        ),
        Requirement(Message("ChatGPT accepts every tool"), refusals),
        Requirement(
            Message("There are enough questions for the review"), list(_prompt_count_faults(design))
        ),
        Requirement(
            Message("The MCP registry's `server.json` can be exported"), listing.registry_faults()
        ),
    ]


def _server_faults(design: Design) -> Iterator[Message]:
    yield from design.settings.listing.faults(["remoteUrl"], ["remoteUrl"])
    yield from design.settings.listing.private_addresses(["remoteUrl"])
    if len(design.settings.server_name) > _LONGEST_PACKAGE_NAME:
        yield Message("The server's name may have at most 64 characters.")


def _starter_faults(starters: list[str]) -> Iterator[Message]:
    if len(starters) > _MOST_STARTERS or any(len(text) > _LONGEST_STARTER for text in starters):
        yield Message("Up to three, one a line, of at most 128 characters each.")


def _hint_faults(tool: Tool) -> Iterator[Message]:
    hints = as_object(as_object(tool.definition).get("annotations"))
    reasons = tool.notes.justifications
    if unstated := [hint for hint in JUSTIFIED_HINTS if not isinstance(hints.get(hint), bool)]:
        yield Message(
            "`{tool}` does not state `{hints}`.", tool=tool.name, hints=", ".join(unstated)
        )
    if unexplained := [hint for hint in JUSTIFIED_HINTS if not reasons.get(hint, "").strip()]:
        message = Message("`{tool}` gives no reason for `{hints}` on its Effects tab.")
        yield message.with_values({"tool": tool.name, "hints": ", ".join(unexplained)})


def _prompt_count_faults(design: Design) -> Iterator[Message]:
    expects = [bool(prompt.expect) for prompt in design.settings.assigned_prompts]
    positive, negative = expects.count(True), expects.count(False)
    if positive < _POSITIVE_CASES or negative < _NEGATIVE_CASES:
        yield Message(
            "It takes 5 that expect a tool and 3 that do not. You have {positive} and {negative}.",
            positive=positive,
            negative=negative,
        )
