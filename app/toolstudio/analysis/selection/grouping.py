"""Suggests which questions one tool should answer: those that do the same to the same thing."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from toolstudio.analysis.text.name_glossary import ACTIONS, NOUNS
from toolstudio.analysis.text.name_suggestions import glossary_words
from toolstudio.analysis.text.names import VERBS, VerbEffect
from toolstudio.analysis.text.words import is_filler, nfc, stem, words
from toolstudio.design.notes import Effect

_MOST_READ = 300
_EFFECTS = {
    VerbEffect.READS: Effect.READS,
    VerbEffect.WRITES: Effect.REVERSIBLE,
    VerbEffect.HARD_TO_UNDO: Effect.HARD_TO_UNDO,
}
# The rubric is unsure of the added words, but at the start of a title they can only be verbs.
_EFFECT_OF_VERB = {verb: _EFFECTS[it] for verb, it in VERBS.items() if it in _EFFECTS} | {
    **dict.fromkeys(("request", "order", "issue", "apply", "change"), Effect.REVERSIBLE),
    **dict.fromkeys(("track", "translate", "convert", "download"), Effect.READS),
}
_EVERYDAY_VERBS = {
    "보내": "전송",
    "바꿔": "변경",
    "지워": "삭제",
    "만들어": "생성",
    "잡아": "예약",
    "올려": "제출",
    "넣어": "추가",
    "떼": "발급",
}
# 예약해 줘 asks for something, whereas 예약 내역 and 예약한 방 only mention it.
_KOREAN_REQUEST = re.compile(
    r"([가-힣]{2,}?)(?:[을를]| 좀)? ?(?:해 ?[줘주줄]|하고 ?싶|할[래게]|할 ?수|하려|부탁)"
    rf"|({'|'.join(_EVERYDAY_VERBS)}) ?[줘주줄]|({'|'.join(ACTIONS)})[.!]*$"
)
_ENGLISH_REQUEST = re.compile(
    r"(?:(?:please|(?:can|could|will) (?:you|i)|i(?: want| need|'d like| would like) to),? )*(\w+)"
)
_KOREAN_VERB_ENDING = re.compile("[줘요어야까니해지나래고돼다죠냐게서면는던한된할]$")
# When, how much and whose: a question's details, which say nothing of what it is about.
_DETAILS = """
today tomorrow yesterday now next last day week month year morning afternoon many much left tell
have got still yet date time count days remaining used total name number current start end info
employee_id status history detail method available size color
오늘 내일 모레 어제 지금 이번 다음 지난 지난달 이번달 다음달 다음주 이번주 올해 작년 내년 오전 오후
며칠 얼마 얼마나 누구 어디 언제 어떻게 우리 저희 제가 내가 나의 혹시
"""
# Of the verbs, only these few are also things that people ask about.
_VERBS_AS_THINGS = {"order", "reserve", "refund", "pay", "transfer", "issue"}
_NO_TOPICS = frozenset(map(stem, [*_DETAILS.split(), *({*ACTIONS.values()} - _VERBS_AS_THINGS)]))
_KNOWN_IN_ENGLISH = frozenset(NOUNS.values())
_SAME_TOPIC = dict.fromkeys(("parcel", "shipment", "tracking_number", "carrier"), "delivery")


@dataclass(frozen=True)
class SuggestedGroup:
    title: str
    # Those of its questions, among the texts that were given.
    positions: list[int]
    # Whether they ask for something to be done, and not only to be told something.
    is_action: bool


@dataclass(frozen=True)
class _Reading:
    is_korean: bool
    # The verb with which it asks for something to be done, if it does.
    verb: str
    # The words that it may be about, by their meaning: those in the glossary, and the others.
    known: dict[str, str]
    unknown: dict[str, str]


def suggest_effect(tool_name: str) -> Effect | None:
    return _EFFECT_OF_VERB.get(next(iter(words(tool_name)), ""))


def suggest_groups(texts: Sequence[str]) -> list[SuggestedGroup]:
    """A question that seems to be about nothing is in no group."""
    readings = [_read(nfc(text[:_MOST_READ]).strip()) for text in texts]
    counts = Counter(topic for it in readings for topic in it.known | it.unknown)
    groups: dict[tuple[str, str], list[int]] = defaultdict(list)
    for position, reading in enumerate(readings):
        # An unknown word may be a person or a place. It is a topic only if it comes up again.
        topics = [*reading.known] or [it for it in reading.unknown if counts[it] > 1]
        if topics or reading.verb:
            topic = max(topics, key=counts.__getitem__, default="")
            groups[topic, ACTIONS.get(reading.verb, reading.verb)].append(position)
    return [
        SuggestedGroup(_title(topic, [readings[at] for at in positions]), positions, bool(verb))
        for (topic, verb), positions in groups.items()
    ]


def _title(topic: str, readings: list[_Reading]) -> str:
    [(word, _)] = Counter((it.unknown | it.known).get(topic, "") for it in readings).most_common(1)
    if readings[0].is_korean:
        return f"{word} {readings[0].verb or '조회'}".strip()
    return f"{readings[0].verb or 'get'} {word}".strip().capitalize()


def _read(text: str) -> _Reading:
    verb, known, unknown = _requested_action(text), {}, {}
    for word in (word for word in words(text) if not (verb and word.startswith(verb))):
        if parts := [part for part in glossary_words(word) if len(part) > 1]:
            # A compound is about its start, as 급여명세서 is about 급여.
            known[NOUNS[parts[0]]] = parts[0]
        elif singular := _KNOWN_IN_ENGLISH & {word, word.removesuffix("s")}:
            known[min(singular)] = min(singular)
        elif _may_be_a_noun(word):
            unknown[stem(word)] = word if word.isascii() else stem(word)
    return _Reading(bool(re.search("[가-힣]", text)), verb, _topics(known), _topics(unknown))


def _topics(found: dict[str, str]) -> dict[str, str]:
    """Words that could be verbs come last: 예약된 회의실 is about the room."""
    kept = [pair for pair in found.items() if stem(pair[0]) not in _NO_TOPICS]
    kept.sort(key=lambda pair: pair[1] in ACTIONS)
    return {_SAME_TOPIC.get(meaning, meaning): word for meaning, word in kept}


def _requested_action(text: str) -> str:
    verb = ""
    if korean := _KOREAN_REQUEST.search(text):
        verb = korean[1] or korean[3] or _EVERYDAY_VERBS[korean[2]]
        # Many people write 연차신청 as one word.
        verb = (glossary_words(verb) or [verb])[-1]
    elif (english := _ENGLISH_REQUEST.match(text.lower())) and english[1] in VERBS:
        verb = english[1]
    only_asks = _EFFECT_OF_VERB.get(ACTIONS.get(verb, verb)) is Effect.READS
    return "" if only_asks or verb in ("설명", "안내") else verb


def _may_be_a_noun(word: str) -> bool:
    is_verb = stem(word) == word and _KOREAN_VERB_ENDING.search(word)
    return len(stem(word)) > 1 and not (is_verb or word.isdigit() or is_filler(word))
