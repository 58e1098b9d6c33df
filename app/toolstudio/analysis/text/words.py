"""Turns prose and identifiers into stems that can be compared across spellings and languages."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from toolstudio.analysis.text import vocabulary
from toolstudio.analysis.text.glossary import ENGLISH_FOR

Language = Literal["en", "ko", "other"]

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[가-힣]+|[0-9]+|[^\W\d_A-Za-z가-힣]{1,2}")
_ENGLISH_ENDING = re.compile(r"(?<=\w{4})(?:ations?|ions?|ings?|ed|es|e)$|(?<=\w\w[^su])s$")
_KOREAN_ENDING = re.compile(
    r"(?:(?<=..)(?:(?:하|되|해|시키)(?:세요|십시오|거나|려면|는지|지만|도록|고|며|면|는|여|서|기|지|다|요|야)"
    r"|[합됩입]니다|[한된]다|이다|이며|이면|이고|에서|에게|으로|부터|까지|처럼|보다|마다|이나"
    r"|[하해할한함됨된될의가로와과도만별나일인])"
    r"|(?<=.)(?:습니다|니다|세요|[을를은는이에면]))$"
)
_PLURAL_OR_BY = re.compile(r"(?<=..)(?:들|별|에서|으로|에|로)$")
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)\s+|(?<=[。！？])|\n\s*(?![a-z])"
    # Many writers leave out the full stop, or the space after it.
    r"|(?<=[a-z0-9)])[ .](?=(?:Use|Do|It|This|Returns|If|Call) [a-z])"
    r"|(?<=니다|세요) | (?=(?:이|본|해당) (?:도구|작업|기능)[이은는가] )"
)
_HANGUL = re.compile("[가-힣]")
_FOREIGN_LETTER = re.compile(r"[^\W\d_A-Za-zÀ-ɏ가-힣]")
ENGLISH_GRAMMAR = frozenset(vocabulary.ENGLISH_GRAMMAR.split())
_OTHER_LATIN_GRAMMAR = frozenset(vocabulary.OTHER_LATIN_GRAMMAR.split())


def nfc(text: str) -> str:
    """Hangul pasted from macOS often arrives split into its letters."""
    return unicodedata.normalize("NFC", text)


def words(text: str) -> list[str]:
    """Words in lower case, with `snake_case` and `camelCase` taken apart."""
    return list(map(str.lower, _WORD.findall(text)))


def has_any(text: str, parts: Iterable[str]) -> bool:
    """Spares most texts a search for a pattern, which is many times slower."""
    return any(map(text.__contains__, parts))


def sentences(text: str) -> list[str]:
    return [stripped for part in _SENTENCE_END.split(text) if (stripped := part.strip())]


def excerpt(sentence: str) -> str:
    """Returns as much of a sentence as a message can quote."""
    return sentence if len(sentence) <= 80 else f"{sentence[:80].rsplit(' ', 1)[0]}…"


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    if word.isascii():
        plain = word[:-3] + "y" if word.endswith(("ies", "ied")) and len(word) > 4 else word
        root = _ENGLISH_ENDING.sub("", plain)
        return (root.removesuffix("at") if len(root) >= 6 else root)[:7]
    if word in ENGLISH_FOR:
        return word
    return _PLURAL_OR_BY.sub("", _KOREAN_ENDING.sub("", word))


def stems_of(listed: str) -> frozenset[str]:
    return frozenset(map(stem, listed.split()))


_FILLER = stems_of(vocabulary.FILLER) | frozenset(vocabulary.FILLER.split())
_FILLER_STARTS = tuple(vocabulary.FILLER_STARTS.split())
# The English stems that Korean prose can be checked for.
TRANSLATABLE = frozenset(stem(word) for english in ENGLISH_FOR.values() for word in english)


def _term(word: str) -> str:
    lower = word.lower()
    term = stem(lower)
    return "" if lower in _FILLER or term in _FILLER or lower.startswith(_FILLER_STARTS) else term


@lru_cache(maxsize=65_536)
def _terms_of_run(run: str) -> tuple[str, ...]:
    """Takes what stands between two spaces, which repeats far more often than whole texts do."""
    return tuple(filter(None, map(_term, _WORD.findall(run))))


def is_filler(word: str) -> bool:
    return not _terms_of_run(word)


def terms(text: str) -> list[str]:
    """The stems that carry meaning, in order."""
    found: list[str] = []
    for run in text.split():
        found += _terms_of_run(run)
    return found


@lru_cache(maxsize=16_384)
def in_english(term: str) -> tuple[str, ...]:
    """What a Korean stem, or either end of a compound, means."""
    parts = (term, term[:3], term[:2], term[-2:], term[-3:])
    return tuple({stem(english) for part in parts for english in ENGLISH_FOR.get(part, ())})


def with_translations(text_terms: list[str]) -> set[str]:
    korean = [term for term in text_terms if not term.isascii()]
    return {*text_terms, *(english for term in korean for english in in_english(term))}


def added_terms(text: str, known: frozenset[str]) -> set[str]:
    """What `text` adds to `known`, which is usually the name that it describes."""
    added = set(terms(text)) - known
    if text.isascii():
        return added
    return {term for term in added if term.isascii() or known.isdisjoint(in_english(term))}


def language(text: str) -> Language:
    if not text.isascii():
        hangul, foreign = len(_HANGUL.findall(text)), len(_FOREIGN_LETTER.findall(text))
        # One Han character says about as much as a short English word.
        if foreign > max(hangul, len(text) / 20, 2):
            return "other"
        if hangul:
            return "ko"
    seen = set(text.lower().split())
    return "other" if len(seen & _OTHER_LATIN_GRAMMAR) > len(seen & ENGLISH_GRAMMAR) + 1 else "en"
