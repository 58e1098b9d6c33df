"""Reads the structure of a regular expression. It never fails on one that is malformed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

ESCAPE = r"\\(?:[pPu]\{[^}]{0,64}+\}|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|k<\w+>|.)"
_TOKEN = re.compile(
    rf"(?P<open>\((?:\?(?:[:=!]|<[=!]|P?<\w+>))?)"
    rf"|(?P<repeat>[*+?]|\{{[0-9]{{1,9}}(?:,[0-9]{{0,9}})?\}})[?+]?"
    rf"|(?P<other>\[(?:\\.|[^\]\\])*+\]?|{ESCAPE}|.)",
    re.DOTALL,
)
_BACK_REFERENCE = re.compile(r"\\[1-9k]")
_LOOKAROUNDS = ("(?=", "(?!", "(?<=", "(?<!")
_ANCHORS = ("^", "$", r"\b", r"\B", r"\A", r"\Z")
_REPEATS = {"*": (0, inf), "+": (1, inf), "?": (0, 1)}


@dataclass
class RegexPart:
    """One character or one group of a pattern, and how often it repeats."""

    # The source text of a character, such as `a` or `[0-9]`, or the alternatives of a group.
    content: "str | list[list[RegexPart]]"
    least: int = 1
    most: float = 1
    # How a lookahead or a lookbehind opens, such as `(?=`. Empty for any other part.
    lookaround: str = ""

    @property
    def children(self) -> "list[RegexPart]":
        branches = [] if isinstance(self.content, str) else self.content
        return [part for branch in branches for part in branch]


def parse_regex(pattern: str) -> RegexPart:
    """Returns the pattern as one group, without its anchors."""
    return RegexPart(_parse_alternatives(_TOKEN.finditer(pattern)))


def _parse_alternatives(tokens: Iterator[re.Match[str]]) -> list[list[RegexPart]]:
    """Reads up to the end of the current group."""
    branches: list[list[RegexPart]] = [[]]
    for token in tokens:
        branch = branches[-1]
        if token[0] == ")":
            break
        if token[0] == "|":
            branches.append([])
        elif token["open"]:
            lookaround = token[0] if token[0] in _LOOKAROUNDS else ""
            branch.append(RegexPart(_parse_alternatives(tokens), lookaround=lookaround))
        elif token["repeat"] and branch:
            if branch[-1].most != 1:
                branch[-1] = RegexPart([[branch[-1]]])
            branch[-1].least, branch[-1].most = _repeat_range(token["repeat"])
        elif token[0] not in _ANCHORS:
            branch.append(RegexPart(token[0]))
    return branches


def _repeat_range(sign: str) -> tuple[int, float]:
    if sign in _REPEATS:
        return _REPEATS[sign]
    bounds = sign[1:-1].split(",")
    return int(bounds[0]), int(bounds[-1]) if bounds[-1] else inf


def max_length(part: RegexPart, with_lookarounds: bool = False) -> float:
    """Returns the most characters that a part can match, or with its lookarounds, can read."""
    if part.lookaround and not with_lookarounds:
        return 0
    if isinstance(part.content, str):
        once = inf if _BACK_REFERENCE.match(part.content) else 1
    else:
        once = max(
            sum(max_length(child, with_lookarounds) for child in branch) for branch in part.content
        )
    return once and part.most and once * part.most
