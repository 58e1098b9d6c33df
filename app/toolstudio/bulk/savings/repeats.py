"""Moves what many tools say alike into the server instructions, where it stands once."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from toolstudio.analysis.text.words import sentences, words
from toolstudio.bulk.language import in_language_of
from toolstudio.bulk.savings.saving import ToolCopy, Trimmed, trim_tools
from toolstudio.bulk.savings.text_trims import ARTICLES, PLAIN_TEXT, explained_in
from toolstudio.clients import tokenizer
from toolstudio.clients.anthropic import CLAUDE_CODE
from toolstudio.design.bindings.pinning import input_schema
from toolstudio.design.toolset import Design, for_model
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import as_text
from toolstudio.schema.walk import walk

_FEWEST_TOOLS, _FEWEST_WORDS = 3, 4
# In fewer tools than this, a wording is an argument's usual one only if half of its uses have it.
_MANY_TOOLS = 5
# A model has to look such a text up, so it must be worth more than a token or two.
_LEAST_GAIN = 10
# Claude Code cuts longer instructions, and what is cut would be lost.
_ROOM = CLAUDE_CODE.limit("instructions-over-limit")
# A sentence that starts so leans on the one before it, and cannot stand elsewhere.
_LEANS_BACK = re.compile(
    r"(?:Otherwise|Then|Also|However|Instead|These|Those|They|That|If (?:so|not))\b"
    r"|(?:그|또한|하지만|이때|아니면)"
)


class _Line(NamedTuple):
    # What it replaces: an argument's name, or a sentence.
    subject: str
    text: str
    gain: int


def move_argument_descriptions(design: Design) -> Trimmed:
    described: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for tool in for_model(design).tools:
        for node in (node for node in walk(input_schema(tool)) if node.is_field):
            described[node.name].append((tool.id, as_text(node.schema.get("description")).strip()))
    # A tool that leaves the argument undescribed would silently take on the others' meaning.
    usual = {
        name: _usual_wording(uses)
        for name, uses in described.items()
        if len(uses) >= _FEWEST_TOOLS and all(text for _, text in uses)
        if not explained_in(design.settings.instructions, name)
    }
    lines = [
        _line(name, f"- `{name}`: {texts[0]}", texts) for name, texts in usual.items() if texts
    ]
    heading = _worded(
        design, Message("Where a tool does not describe one of these arguments, it means:")
    )
    design, moved = _with_lines(design, heading, lines)

    def trim(tool: ToolCopy) -> None:
        for node in (node for node in tool.described_fields() if node.name in moved):
            if _wording_key(node.schema["description"].strip()) == _wording_key(
                usual[node.name][0]
            ):
                del node.schema["description"]

    return trim_tools(design, trim)


def _usual_wording(uses: list[tuple[str, str]]) -> list[str]:
    """Returns each use of the wording that costs most, the shortest first, if it is common."""
    by_key = defaultdict(list)
    for tool_id, text in uses:
        by_key[_wording_key(text)].append((tool_id, text))
    least = max(_FEWEST_TOOLS, min(len(uses) / 2, _MANY_TOOLS))
    common = (each for each in by_key.values() if len(dict(each)) >= least)
    texts = ([text for _, text in each] for each in common)
    return sorted(max(texts, key=lambda each: sum(map(len, each)), default=[]), key=len)


def _wording_key(text: str) -> tuple[str, ...]:
    """Is equal for “Repository owner” and “The owner of the repository.”"""
    if not PLAIN_TEXT.fullmatch(text):
        return (text.removesuffix("."),)
    found = words(text)
    if found.count("of") == 1:
        before, after = found[: found.index("of")], found[found.index("of") :]
        found = after + before
    return tuple(word for word in found if word not in ARTICLES)


def move_sentences(design: Design) -> Trimmed:
    tools, users = for_model(design).tools, defaultdict(list)
    for tool in tools:
        for sentence in dict.fromkeys(_movable(tool.description)):
            users[sentence].append(tool.name)
    every = _worded(design, Message("Every tool"))
    lines = [
        _line(
            text,
            f"- {every if len(names) == len(tools) else ', '.join(names)}: {text}",
            [text] * len(names),
        )
        for text, names in users.items()
        if len(names) >= _FEWEST_TOOLS
    ]
    heading = _worded(design, Message("Each of these holds for the tools that it names:"))
    design, moved = _with_lines(design, heading, lines)

    def trim(tool: ToolCopy) -> None:
        for sentence in moved.intersection(_movable(tool.description)):
            before, _, after = tool.description.rpartition(sentence)
            tool.description = (before + after.lstrip(" ") if after.strip() else before).rstrip()

    return trim_tools(design, trim)


def _movable(description: str) -> list[str]:
    """Returns the whole sentences, after the first, that belong to no list and lean on nothing."""
    found, in_list = [], False
    parts = sentences(description)
    for previous, text, following in zip(parts, parts[1:], [*parts[2:], ""], strict=False):
        in_list = previous.endswith(":") or (in_list and f"\n\n{text}" not in description)
        is_whole = text[0].isalpha() and text[-1] in ".!。" and "\n" not in text
        leans = _LEANS_BACK.match(text) or _LEANS_BACK.match(following)
        if is_whole and not (in_list or leans) and len(text.split()) >= _FEWEST_WORDS:
            found.append(text)
    return found


def _worded(design: Design, message: Message) -> str:
    translate = in_language_of(design.tools)
    return translate(message) if translate else str(message)


def _line(subject: str, text: str, replaced: Iterable[str]) -> _Line:
    # Each replaced text also takes a line, or a key, of about two tokens.
    saved = sum((tokenizer.count(each) + 2) * count for each, count in Counter(replaced).items())
    return _Line(subject, text, saved - tokenizer.count(text))


def _with_lines(design: Design, heading: str, lines: list[_Line]) -> tuple[Design, set[str]]:
    """Adds the best lines that there is room for, and returns their subjects too."""
    text, moved = f"{design.settings.instructions.rstrip()}\n\n{heading}".lstrip(), set()
    for line in sorted(lines, key=lambda line: -line.gain):
        if line.gain >= _LEAST_GAIN and len(text) + len(line.text) < _ROOM:
            text += f"\n{line.text}"
            moved.add(line.subject)
    return (
        Design(design.settings.replace(instructions=text), design.tools) if moved else design
    ), moved
