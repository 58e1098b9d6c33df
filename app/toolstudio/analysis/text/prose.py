"""Splits a description into sentences, and tells what kind of thing each one says."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import dropwhile

from toolstudio.analysis.text import phrases
from toolstudio.analysis.text.words import has_any, sentences

# Nobody reads further, and a pasted manual must not slow down every save.
_MOST_SENTENCES, _LONGEST_SENTENCE = 120, 600
_FULL_KOREAN_LINE = 35
# reStructuredText and NumPy docstrings underline a heading, where others end it with a colon.
_UNDERLINE = re.compile(r"(?<=\w):?[ \t]{0,8}\r?\n[ \t]{0,40}[-=]{3,}[ \t\r]{0,8}$", re.MULTILINE)
_BULLET = re.compile(r"[\W_]*(?:\d{1,2}[.)] )?")
_LABEL_SIGNS = (":", "：", "]", "#", "–", "—", "- ")
_LABELLED = re.compile(r"([^:：\]]{1,48}?)[*`\s]*(?:[:：]|\])[*\s]*(?!//)")
_DEFINED = re.compile(r"(?:param )?([\w.:-]+)[`*?]*(?: ?\([^)]{0,60}\))?\** ?(?:[:：–—]|- )\s*\S")


class SentenceRole(StrEnum):
    WHEN = "when"
    BOUNDARY = "boundary"
    RETURNS = "returns"
    FAILURE = "failure"
    NO_RESULTS = "no results"
    ARGUMENT = "argument"


_LABELS = (
    (SentenceRole.BOUNDARY, phrases.BOUNDARY_LABEL),
    (SentenceRole.WHEN, phrases.WHEN_LABEL),
    (SentenceRole.FAILURE, phrases.FAILURE_LABEL),
    (SentenceRole.RETURNS, phrases.RETURNS_LABEL),
    (SentenceRole.ARGUMENT, phrases.ARGUMENTS_LABEL),
)
_LONGEST_LABEL = 5
# A setting is named for an amount or a switch, as in `RESULTS_LIMIT`. A code says what befell it.
_SETTING = re.compile(r"^(?:MAX|MIN|DEFAULT|ALLOWED)_|(?<!RATE)_(?:LIMIT|SIZE|ENABLED)$")


@dataclass(slots=True)
class Sentence:
    text: str
    # The text without a label such as "Returns:", which says nothing about the tool.
    content: str
    roles: frozenset[SentenceRole]
    # The argument that a line such as "city: Where to look." explains.
    argument: str = ""
    # For an item of a list, the sentence that introduces the list.
    lead_in: "Sentence | None" = None


def read_sentences(description: str, argument_names: Container[str]) -> list[Sentence]:
    found: list[Sentence] = []
    section: SentenceRole | None = None
    lead_in: Sentence | None = None
    # The argument that is being explained, and how far its name is indented.
    entry, entry_indent = "", 0
    for indent, line in _lines(description):
        if not line:
            # A blank line ends a section, unless it directly follows the heading.
            if found and found[-1].content and found[-1] is not lead_in:
                section = lead_in = None
            continue
        role, argument, text = _read_label(line, argument_names)
        if argument or indent <= entry_indent:
            entry, entry_indent = argument, indent
        elif entry:
            role, argument, text = SentenceRole.ARGUMENT, entry, line
        for index, part in enumerate(sentences(text) or [""]):
            written = line.removesuffix(text) + part if index == 0 else part
            content = part[:_LONGEST_SENTENCE]
            roles = _roles_of(content, role or section)
            found.append(Sentence(written, content, roles, argument, lead_in))
        if line.rstrip("*").endswith((":", "：")) or line.startswith("#") or (role and not text):
            section, lead_in = (role, found[-1]) if not argument else (section, lead_in)
        if len(found) >= _MOST_SENTENCES:
            break
    # A heading or a badge such as "[Preview]" may stand before the sentence that opens.
    return list(dropwhile(lambda sentence: not sentence.content, found[:_MOST_SENTENCES]))


def _lines(description: str) -> Iterator[tuple[int, str]]:
    """Yields each line after its indent, and joins those of a sentence that was wrapped."""
    if "---" in description or "===" in description:
        description = _UNDERLINE.sub(":", description)
    indent, held = 0, ""
    for written in description.splitlines():
        line = written.strip()
        if held[-1:] not in ".:!?" and len(held) < _LONGEST_SENTENCE and _continues(held, line):
            held = f"{held} {line}"
        else:
            yield indent, held
            indent, held = len(written) - len(written.lstrip()), line
    yield indent, held


def _continues(held: str, line: str) -> bool:
    # Korean has no capitals, but only a full line is wrapped.
    is_korean = (
        "가" <= line[:1] <= "힣" and len(held) > _FULL_KOREAN_LINE and held[-1] not in "다요"
    )
    return (line[:1].islower() or is_korean) and not _DEFINED.match(line)


def _read_entry(text: str, argument_names: Container[str]) -> tuple[SentenceRole, str, str] | None:
    """Reads a text such as "city (str): Where to look."."""
    if (defined := _DEFINED.match(text)) and defined[1] in argument_names:
        return SentenceRole.ARGUMENT, defined[1], text[defined.end() - 1 :]
    return None


def _read_label(line: str, argument_names: Container[str]) -> tuple[SentenceRole | None, str, str]:
    """Returns the role that a line's label gives it, the argument it explains, and its text."""
    if not has_any(line, _LABEL_SIGNS):
        return None, "", line
    bare = line[_BULLET.match(line).end() :]  # type: ignore[union-attr]
    if entry := _read_entry(bare, argument_names):
        return entry
    if labelled := _LABELLED.match(bare):
        label, text = labelled[1], bare[labelled.end() :]
    elif line.startswith("#"):
        label, text = bare, ""
    else:
        return None, "", line
    if label.count(" ") < _LONGEST_LABEL:
        for role, phrase in _LABELS:
            if phrase.search(label.lower()):
                # In "Args: city: Where to look.", the first argument shares the heading's line.
                if role is SentenceRole.ARGUMENT and (entry := _read_entry(text, argument_names)):
                    return entry
                # "Returns the order with:" is a sentence too, so only a short label is dropped.
                return role, "", text if label.count(" ") < 2 or role is SentenceRole.WHEN else line
    return None, "", line


# An edit changes one sentence, and the tools of one server share many.
@lru_cache(maxsize=4_096)
def _roles_of(text: str, given: SentenceRole | None) -> frozenset[SentenceRole]:
    """`given` is the role that its label or its section gives it."""
    roles = {given} if given else set()
    if given is SentenceRole.ARGUMENT or not text:
        return frozenset(roles)
    lower = text.lower()
    if phrases.FAILURE.search(lower) or _names_an_error_code(text):
        roles.add(SentenceRole.FAILURE)
    if phrases.NO_RESULTS.search(lower):
        roles.add(SentenceRole.NO_RESULTS)
    if phrases.WHEN.search(lower):
        roles.add(SentenceRole.WHEN)
    of_the_tool = set()
    if phrases.RETURNS.search(lower):
        of_the_tool.add(SentenceRole.RETURNS)
    if given is not SentenceRole.FAILURE and phrases.BOUNDARY.search(lower):
        of_the_tool.add(SentenceRole.BOUNDARY)
    # "If the file does not exist, …" tells of one call, not of what the tool is for or returns.
    if of_the_tool and not phrases.CONDITION.search(lower):
        roles |= of_the_tool
    if phrases.REDIRECT.search(lower) and not phrases.CALL_FIRST.search(lower):
        roles.add(SentenceRole.BOUNDARY)
    return frozenset(roles)


def _names_an_error_code(text: str) -> bool:
    if not has_any(text, ("_", "Error", "4", "5")):
        return False
    codes = phrases.CAPITALS.findall(text)
    spelled_out = (code.lower().replace("_", " ") for code in codes if not _SETTING.search(code))
    return any(map(phrases.CAUSE.search, spelled_out)) or bool(phrases.ERROR_CODE.search(text))
