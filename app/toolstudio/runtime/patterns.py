"""Writes a text that a regular expression is likely to match. The caller checks that it does."""

import re
import string
import warnings
from contextlib import suppress
from functools import lru_cache

from toolstudio.schema.regex_parser import ESCAPE, RegexPart, max_length, parse_regex

_LONGEST = 2_000
_ALPHABET = string.digits + string.ascii_letters + "가 -_."
_CLASS_MEMBER = re.compile(rf"({ESCAPE}|.)(?:-({ESCAPE}|.))?", re.DOTALL)


def longest_match(pattern: str) -> int | None:
    """Returns None unless the pattern covers the whole text and limits its length."""
    if not (pattern.startswith("^") and pattern.endswith("$")):
        return None
    with suppress(RecursionError):
        if 0 < (longest := max_length(parse_regex(pattern))) <= _LONGEST:
            return int(longest)
    return None


def text_matching(pattern: str, repeats: int, number: int) -> str:
    """`repeats` is how often to take what may repeat, and `number` varies the characters."""

    def spell(part: RegexPart) -> str:
        if part.lookaround:
            return ""
        if isinstance(part.content, str):
            choices = _matching_characters(part.content) or "a"
            once = choices[number % len(choices)]
        else:
            once = "".join(map(spell, part.content[0]))
        count = min(max(part.least, min(repeats, part.most)), _LONGEST // max(len(once), 1) + 1)
        return (once * int(count))[:_LONGEST]

    return spell(parse_regex(pattern))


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
