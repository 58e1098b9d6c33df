"""Writes a text that a regular expression is likely to match. The caller checks that it does."""

import re
import string
import warnings
from re import _parser  # type: ignore[attr-defined]
from typing import Any

_LONGEST = 2_000
_ALPHABET = string.digits + string.ascii_letters + "가 -_."
_CATEGORIES = {"DIGIT": r"\d", "WORD": r"\w", "SPACE": r"\s"}


def _parsed(pattern: str) -> Any:
    with warnings.catch_warnings(action="ignore"):
        try:
            return _parser.parse(pattern)
        except (re.error, OverflowError):
            return _parser.parse("")


def longest_match(pattern: str) -> int | None:
    """None unless the pattern holds the whole text, and to a length."""
    is_anchored = pattern.startswith("^") and pattern.endswith("$")
    longest: int = _parsed(pattern).getwidth()[1]
    return longest if is_anchored and 0 < longest <= _LONGEST else None


def text_matching(pattern: str, repeats: int, number: int) -> str:
    """`repeats` is how often to take what may repeat, and `number` varies the characters."""

    def spelled(parts: Any) -> str:
        return "".join(piece(str(kind), rule) for kind, rule in parts)[:_LONGEST]

    def piece(kind: str, rule: Any) -> str:
        match kind:
            case "LITERAL":
                return chr(rule)
            case "IN":
                choices = _members(rule) or "a"
                return choices[number % len(choices)]
            case "ANY" | "NOT_LITERAL":
                return "b" if rule == ord("a") else "a"
            case "BRANCH":
                return spelled(rule[1][0])
            case "SUBPATTERN":
                return spelled(rule[3])
            case "MAX_REPEAT" | "MIN_REPEAT":
                count: int = min(max(rule[0], min(repeats, rule[1])), _LONGEST)
                return spelled(rule[2]) * count
        return ""

    return spelled(_parsed(pattern))


def _members(rules: list[tuple[Any, Any]]) -> str:
    """Some of the characters of a class such as `[a-z_]`."""
    listed = ""
    for kind, rule in rules:
        if str(kind) == "LITERAL":
            listed += chr(rule)
        elif str(kind) == "RANGE":
            listed += "".join(map(chr, range(rule[0], min(rule[1], rule[0] + 128) + 1)))
        elif str(kind) == "CATEGORY":
            sign = _CATEGORIES[str(rule).rpartition("_")[2]]
            listed += "".join(
                re.findall(sign.upper() if "NOT" in str(rule) else sign, _ALPHABET, re.A)
            )
    is_negated = str(rules[0][0]) == "NEGATE"
    return "".join(c for c in _ALPHABET if c not in listed) if is_negated else listed
