"""Suggests a name that every client accepts for a title, such as `get_leave` for 연차 조회."""

import re
from collections.abc import Container
from itertools import chain

from toolstudio.analysis.text.name_glossary import ACTIONS, NOUNS
from toolstudio.analysis.text.words import nfc, stem
from toolstudio.design.naming import ascii_words, unused_name

_PIECE = re.compile(r"[가-힣]+|[^\W_가-힣]+")
_LONGEST_ENTRY = max(map(len, NOUNS))
# Some clients put the server's name in front, and allow 64 characters in all.
_LONGEST_NAME = 40
# No name has room for more of a title than this.
_MOST_READ = 200


def is_title(typed: str) -> bool:
    """Whether it is written for people: in several words, or not in English letters."""
    return not typed.isascii() or len(typed.split()) > 1


def suggest_tool_name(title: str, taken: Container[str] = ()) -> str:
    parts = _parts(title)
    # Korean puts the verb last, and a name puts it first.
    if parts and parts[-1] in ACTIONS:
        verb, things = ACTIONS[parts[-1]], parts[:-1]
        if verb == "get" and things and ACTIONS.get(things[-1]) == "list":
            verb, things = "list", things[:-1]
        return _name([verb, *map(_in_english, things)], "tool", taken)
    return _name(list(map(_in_english, parts)), "tool", taken)


def suggest_field_name(title: str, taken: Container[str] = ()) -> str:
    return _name(list(map(_in_english, _parts(title))), "field", taken)


def glossary_words(word: str) -> list[str]:
    """Splits a Korean compound into words of the glossary. It gives none unless all are there."""
    return _split(word) or _split(stem(word))


def _split(word: str) -> list[str]:
    splits: dict[int, list[str]] = {0: []}
    for end in range(1, len(word) + 1):
        for start in range(max(end - _LONGEST_ENTRY, 0), end):
            # Many words start with a syllable that is a word by chance, as 수박 does with 수.
            is_by_chance = end - start == 1 and (end < len(word) or start == 1)
            if start in splits and word[start:end] in NOUNS and not is_by_chance:
                splits.setdefault(end, [*splits[start], word[start:end]])
    return splits.get(len(word), [])


def _parts(title: str) -> list[str]:
    pieces = _PIECE.findall(nfc(title[:_MOST_READ]))
    return list(chain.from_iterable(glossary_words(piece) or [piece] for piece in pieces))


def _in_english(part: str) -> str:
    """A word that the glossary lacks is spelled in Latin letters."""
    return NOUNS.get(part) or ("_" if part.isascii() else "").join(ascii_words(part)).lower()


def _name(english: list[str], fallback: str, taken: Container[str]) -> str:
    name = "_".join(filter(None, english))
    if not name[:1].isalpha():
        name = f"{fallback}_{name}"
    return unused_name(name[:_LONGEST_NAME].strip("_"), taken)
