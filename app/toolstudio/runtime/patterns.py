"""Writes a text that a regular expression is likely to match. The caller checks that it does."""

import re
import string
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from math import inf

_LONGEST = 2_000
_ALPHABET = string.digits + string.ascii_letters + "가 -_."
_ESCAPE = r"\\(?:[pPu]\{[^}]*+\}|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|k<\w+>|.)"
_TOKEN = re.compile(
    rf"(?P<open>\((?:\?(?:[:=!]|<[=!]|P?<\w+>))?)"
    rf"|(?P<repeat>[*+?]|\{{[0-9]{{1,9}}(?:,[0-9]{{0,9}})?\}})[?+]?"
    rf"|(?P<other>\[(?:\\.|[^\]\\])*+\]?|{_ESCAPE}|.)",
    re.DOTALL,
)
_CLASS_MEMBER = re.compile(rf"({_ESCAPE}|.)(?:-({_ESCAPE}|.))?", re.DOTALL)
_BACK_REFERENCE = re.compile(r"\\[1-9k]")
_LOOKAROUNDS = ("(?=", "(?!", "(?<=", "(?<!")
_ANCHORS = ("^", "$", r"\b", r"\B", r"\A", r"\Z")
_REPEATS = {"*": (0, inf), "+": (1, inf), "?": (0, 1)}


@dataclass
class _Part:
    """One character or one group of a pattern, and how often it repeats."""

    # The source text of a character, such as `a` or `[0-9]`, or the alternatives of a group.
    content: "str | list[list[_Part]]"
    least: int = 1
    most: float = 1


def longest_match(pattern: str) -> int | None:
    """Returns None unless the pattern covers the whole text and limits its length."""
    if not (pattern.startswith("^") and pattern.endswith("$")):
        return None
    with suppress(RecursionError):
        if 0 < (longest := _max_length(_parse(pattern))) <= _LONGEST:
            return int(longest)
    return None


def text_matching(pattern: str, repeats: int, number: int) -> str:
    """`repeats` is how often to take what may repeat, and `number` varies the characters."""

    def spell(part: _Part) -> str:
        if isinstance(part.content, str):
            choices = _matching_characters(part.content) or "a"
            once = choices[number % len(choices)]
        else:
            once = "".join(map(spell, part.content[0]))
        count = min(max(part.least, min(repeats, part.most)), _LONGEST // max(len(once), 1) + 1)
        return (once * int(count))[:_LONGEST]

    return spell(_parse(pattern))


def _parse(pattern: str) -> _Part:
    return _Part(_parse_alternatives(_TOKEN.finditer(pattern)))


def _parse_alternatives(tokens: Iterator[re.Match[str]]) -> list[list[_Part]]:
    """Reads up to the end of the group. What matches no text, such as an anchor, is left out."""
    branches: list[list[_Part]] = [[]]
    for token in tokens:
        if token[0] == ")":
            break
        if token[0] == "|":
            branches.append([])
        elif token["open"]:
            group = _Part(_parse_alternatives(tokens))
            branches[-1] += [] if token[0] in _LOOKAROUNDS else [group]
        elif token["repeat"] and branches[-1]:
            branches[-1][-1].least, branches[-1][-1].most = _repeat_range(token["repeat"])
        elif token[0] not in _ANCHORS:
            branches[-1].append(_Part(token[0]))
    return branches


def _repeat_range(sign: str) -> tuple[int, float]:
    if sign in _REPEATS:
        return _REPEATS[sign]
    bounds = sign[1:-1].split(",")
    return int(bounds[0]), int(bounds[-1]) if bounds[-1] else inf


def _max_length(part: _Part) -> float:
    if isinstance(part.content, str):
        once = inf if _BACK_REFERENCE.match(part.content) else 1
    else:
        once = max(sum(map(_max_length, branch)) for branch in part.content)
    return once and part.most and once * part.most


@lru_cache(maxsize=1_024)
def _matching_characters(source: str) -> str:
    """Returns some of the characters that a literal, an escape or a class like `[a-z_]` matches."""
    if source == ".":
        return "a"
    listed = source[1:-1] if source.startswith("[") else source
    candidates = "".join(_expand_range(*pair) for pair in _CLASS_MEMBER.findall(listed)) + _ALPHABET
    # Matching one character at a time cannot hang, so Python's own engine is safe here.
    with suppress(re.error), warnings.catch_warnings(action="ignore"):
        return "".join(filter(re.compile(source, re.ASCII).fullmatch, dict.fromkeys(candidates)))
    return ""


def _expand_range(first: str, last: str) -> str:
    start, end = _code_point(first), _code_point(last or first)
    return "".join(map(chr, range(start, min(end, start + 128) + 1))) if start else ""


def _code_point(source: str) -> int:
    """Returns 0 for an escape that stands for no single character, such as `\\d`."""
    if re.fullmatch(r"\\[ux][0-9a-fA-F]+", source):
        return int(source[2:], 16)
    if source in (r"\t", r"\n", r"\r"):
        return ord("\t\n\r"["tnr".index(source[1])])
    return 0 if re.match(r"\\[A-Za-z0-9]", source) else ord(source[-1])
