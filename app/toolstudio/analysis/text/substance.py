"""Measures how much of a text is about one tool.

A sentence is tied to a tool when it shares words with the tool's name, opening sentence or
fields, and those words are not common to all tools. A tied sentence earns for each term that it
adds. Any other sentence could stand under any tool, and earns nothing.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from math import ceil
from string import ascii_lowercase, digits

from toolstudio.analysis.text import corpus, names, vocabulary
from toolstudio.analysis.text.prose import Sentence, SentenceRole
from toolstudio.analysis.text.words import in_english, nfc, stems_of, terms, words

# One long sentence cannot earn a whole description's worth.
MOST_TERMS_A_SENTENCE = 8
_STRONG, _WEAK = 1.0, 0.5
_LONG_SENTENCE = 14
# The fewer terms a text has, the less likely it is to share one with a sentence by chance.
_FEW_TERMS = 25
_HAN_OR_KATAKANA = re.compile(r"(?=([\u30a1-\u30ff\u4e00-\u9fff]{2}))")
_OTHER_WORD = re.compile(r"[^\W\d_A-Za-z가-힣\u3040-\u30ff\u4e00-\u9fff]{4,}")
_SNAKE_CASE_NAME = re.compile(r"(?<![\w-])[a-z]+(?:_[a-z0-9]+)+")
# "Limited to 100 results" is about the tool that says it, though any tool has results.
_COUNTS_RESULTS = re.compile(r"\b\d{1,4} (?:results|rows|items|matches)\b|결과[^.]{0,12}\d[건개]")
_COMMON = corpus.COMMON_TERMS | frozenset(vocabulary.COMMON_KOREAN.split())
_LONE_CHARACTERS = frozenset(ascii_lowercase + digits)
_VAGUE = stems_of(vocabulary.VAGUE_NAME_WORDS)
_VERBS = stems_of(vocabulary.PLAIN_VERBS)


@lru_cache(maxsize=4_096)
def content_terms(text: str) -> frozenset[str]:
    """Returns the stems that carry meaning. Chinese and Japanese give pairs of characters."""
    if text.isascii():
        return frozenset(terms(text)) - _LONE_CHARACTERS
    text = nfc(text)
    found = [t for t in terms(text) if (len(t) > 1 and t.isascii()) or "가" <= t[0] <= "힣"]
    found += [word[:6].lower() for word in _OTHER_WORD.findall(text)]
    return frozenset(found + _HAN_OR_KATAKANA.findall(text))


@lru_cache(maxsize=65_536)
def _keys(term: str) -> tuple[str, ...]:
    """Returns the forms under which a term matches another."""
    if term.isdigit():
        return ()
    if term.isascii():
        # The stemmer leaves "shipp" of "shipping".
        return (term[:-1] if len(term) > 4 and term[-1] == term[-2] else term,)
    # Most Korean nouns have two syllables, and a compound strings them together.
    return (term[:2], *([term[2:4]] if len(term) > 3 else []), *in_english(term))


@lru_cache(maxsize=65_536)
def names_a_thing(term: str) -> bool:
    """False for words such as "update" and "record", which any tool's description could use."""
    meanings = in_english(term) or (term,)
    return not term.isdigit() and any(m not in _VAGUE and m not in _VERBS for m in meanings)


class Topic:
    """The words that belong to one tool, and so tie a sentence to it."""

    def __init__(self, name: str) -> None:
        # One strong word ties a sentence, and two weak ones do.
        self._strong = _all_keys(filter(names_a_thing, content_terms(name)))
        self._weak: set[str] = set()
        # Texts are read only once a sentence needs them, which in many tools none does.
        self._subjects: list[str] = []
        self._details: list[str] = []

    def copy(self) -> "Topic":
        other = Topic("")
        other._strong, other._weak = self._strong.copy(), self._weak.copy()
        other._subjects, other._details = self._subjects.copy(), self._details.copy()
        return other

    def add_subject(self, text: str) -> None:
        """Adds an opening sentence, or the names of fields."""
        self._subjects.append(text)

    def add_details(self, text: str) -> None:
        """Adds a longer text, with which one word in common may be chance."""
        self._details.append(text)

    def covers(self, text: str) -> bool:
        """Whether a sentence is tied to the tool."""
        while self._subjects:
            keys = _all_keys(content_terms(self._subjects.pop(0)))
            # A common word is weak, until a second subject has it too.
            self._strong |= (keys - _COMMON) | (keys & self._weak)
            self._weak |= keys
        found = content_terms(text)
        # The longer a sentence is, the likelier it is to share a word by chance.
        needed = _STRONG if len(found) <= _LONG_SENTENCE else _STRONG + _WEAK
        if self._strength(found) >= needed or _names_a_tool(text):
            return True
        if not self._details:
            return False
        while self._details:
            details = content_terms(self._details.pop())
            known = self._strong if len(details) <= _FEW_TERMS else self._weak
            known |= _all_keys(details) - _COMMON
        return self._strength(found) >= needed

    def _strength(self, text_terms: frozenset[str]) -> float:
        strength = 0.0
        for keys in map(_keys, text_terms):
            if not self._strong.isdisjoint(keys):
                strength += _STRONG
            elif not self._weak.isdisjoint(keys):
                strength += _WEAK
        return strength


def _all_keys(text_terms: Iterable[str]) -> set[str]:
    return set(chain.from_iterable(map(_keys, text_terms)))


def _names_a_tool(text: str) -> bool:
    """A name that belongs to no sibling has a finding of its own."""
    return "_" in text and any(names.verb_of(words(n)) for n in _SNAKE_CASE_NAME.findall(text))


def _worth(term: str) -> float:
    """Korean needs more stems than English for the same facts, and Han pairs overlap."""
    return 0.75 if "가" <= term[0] <= "힣" else 0.5 if "\u30a0" < term[0] <= "\u9fff" else 1


@dataclass(slots=True)
class WeighedSentence:
    text: str
    roles: frozenset[SentenceRole]
    # The argument that it explains, if any.
    argument: str
    all_terms: frozenset[str]
    # Its terms that are not in the tool's name.
    terms: set[str]
    is_tied: bool
    # How many terms it earns for. It is 0 if it is not tied, or only repeats what came before.
    credit: int


def weigh(sentences: list[Sentence], name: str, topic: Topic) -> list[WeighedSentence]:
    """Weighs a description whose opening sentence is already part of `topic`."""
    name_keys = _all_keys(content_terms(name))
    said: set[str] = set()
    tied_lead_ins: set[int] = set()
    weighed: list[WeighedSentence] = []
    for sentence in sentences:
        found = content_terms(sentence.content)
        is_tied = (
            not weighed
            or bool(sentence.argument)
            or id(sentence.lead_in) in tied_lead_ins
            or topic.covers(sentence.content)
            or bool(_COUNTS_RESULTS.search(sentence.content))
        )
        own = {term for term in found if name_keys.isdisjoint(_keys(term))}
        if sentence.content.isascii():
            count = len(new := own - said)
        else:
            new = {term[:2] if "가" <= term[0] <= "힣" else term for term in own} - said
            count = ceil(sum(map(_worth, new)))
        if is_tied:
            tied_lead_ins.add(id(sentence))
            said |= new
        credit = min(count, MOST_TERMS_A_SENTENCE) if is_tied else 0
        weighed.append(
            WeighedSentence(
                sentence.text, sentence.roles, sentence.argument, found, own, is_tied, credit
            )
        )
    return weighed
