"""Finds the lines of a docstring that explain its arguments, so that they can be cut out whole.

`prose` reads such lists too, but as sentences, which it joins and shortens.
"""

import inspect
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from toolstudio.analysis.text import phrases

_UNDERLINE = re.compile(r"\s*[-=]{3,}\s*")
_GOOGLE = re.compile(r"(?:[-*] )?`?(?P<name>\w+)`?(?: ?\((?P<type>[^()]*)\))? ?:(?P<text>.*)")
_NUMPY = re.compile(r"(?P<name>\w+)(?: ?:(?P<type>.*))?(?P<text>)")
_SPHINX = re.compile(r":param (?:(?P<type>[^:]*) )?(?P<name>\w+):(?P<text>.*)")
_SPHINX_TYPE = re.compile(r":type (?P<name>\w+):(?P<type>.*)")
# A type made of these words says only what the schema says.
_TYPE_WORD = re.compile(
    r"str|string|int|integer|float|number|bool|boolean|list|array|dict|object"
    r"|any|none|union|optional|required|of|or"
)


@dataclass(frozen=True)
class ListedArgument:
    name: str
    text: str
    # The indexes of its lines, and of the whole section that it is in and that section's heading.
    lines: range
    section: range = range(0)
    heading: range = range(0)


def listed_arguments(description: str) -> Iterator[ListedArgument]:
    lines, index = description.split("\n"), 0
    while index < len(lines):
        line, following = lines[index].strip(), lines[index + 1 : index + 2]
        is_underlined = bool(following and _UNDERLINE.fullmatch(following[0]))
        is_heading = is_underlined or line.rstrip("*").endswith(":")
        if found := _SPHINX.fullmatch(line):
            entry = _entry(lines, index, found)
            yield entry
            index = entry.lines.stop
        elif is_heading and phrases.ARGUMENTS_LABEL.search(line.strip("#*: ").lower()):
            heading = range(index, index + 1 + is_underlined)
            entries = _entries(lines, heading.stop, _NUMPY if is_underlined else _GOOGLE)
            index = entries[-1].lines.stop if entries else heading.stop
            # A line that could not be read still needs its heading.
            has_more = index < len(lines) and bool(lines[index].strip())
            is_open = has_more and _indent(lines[index]) >= _indent(lines[heading.stop])
            section = range(heading.stop, index + is_open)
            yield from (ListedArgument(e.name, e.text, e.lines, section, heading) for e in entries)
        else:
            index += 1


def without(description: str, arguments: Collection[ListedArgument]) -> str:
    """Cuts out their lines, and a heading that is left with nothing under it."""
    lines = description.split("\n")
    cut = {index for each in arguments for index in each.lines}
    for section, heading in {(each.section, each.heading) for each in arguments}:
        if all(index in cut or not lines[index].strip() for index in section):
            cut.update(heading)
    kept: list[str] = []
    for index, line in enumerate(lines):
        is_second_blank = index - 1 in cut and not (line.strip() or (kept and kept[-1].strip()))
        if index not in cut and not is_second_blank:
            kept.append(line)
    return "\n".join(kept).rstrip()


def _entries(lines: list[str], start: int, style: re.Pattern[str]) -> list[ListedArgument]:
    found: list[ListedArgument] = []
    index = start
    while index < len(lines) and _indent(lines[index]) == _indent(lines[start]):
        match = style.fullmatch(lines[index].strip())
        is_heading = any(map(_UNDERLINE.fullmatch, lines[index + 1 : index + 2]))
        if not match or is_heading or (style is _NUMPY and lines[index].rstrip().endswith(":")):
            break
        entry = _entry(lines, index, match)
        if not entry.text and style is _GOOGLE and entry.name[0].isupper():
            # This is the next heading, in a list that is not indented.
            break
        found.append(entry)
        index = entry.lines.stop
        # A blank line may part two entries.
        after_gap = lines[index + 1] if index + 1 < len(lines) and not lines[index].strip() else ""
        is_nested = _indent(after_gap) > _indent(lines[start - 1]) or style is _NUMPY
        if is_nested and _indent(after_gap) == _indent(lines[start]) and after_gap.strip():
            index += 1
    return found


def _entry(lines: list[str], start: int, match: re.Match[str]) -> ListedArgument:
    """An entry goes on for as long as the lines are indented further than its first."""
    # A docstring's first line has lost its indentation, so it counts as level with the next.
    margin = _indent(lines[start] if start else "".join(lines[1:2]))
    end = start + 1
    for index in range(end, len(lines)):
        if lines[index].strip():
            if _indent(lines[index]) <= margin:
                break
            end = index + 1
    text = inspect.cleandoc("\n".join([match["text"], *lines[start + 1 : end]])).strip()
    types = [match["type"] or ""]
    typed = _SPHINX_TYPE.fullmatch("".join(lines[end : end + 1]).strip())
    if typed and typed["name"] == match["name"]:
        types, end = [*types, typed["type"]], end + 1
    for each in types:
        if not all(map(_TYPE_WORD.fullmatch, re.findall(r"\w+", each.lower()))):
            text = f"{text} ({each.strip()})".lstrip()
    return ListedArgument(match["name"], text, range(start, end))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
