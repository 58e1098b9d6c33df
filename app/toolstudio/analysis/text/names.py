"""What a tool's or a field's name says."""

import re
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise

from toolstudio.analysis.text import corpus, vocabulary
from toolstudio.analysis.text.words import stem, words


class VerbEffect(IntEnum):
    UNKNOWN = 0
    READS = 1
    WRITES = 2
    HARD_TO_UNDO = 3


VERBS = {
    verb: effect
    for effect, verbs in (
        (VerbEffect.UNKNOWN, vocabulary.OTHER_VERBS),
        (VerbEffect.READS, vocabulary.READ_VERBS),
        (VerbEffect.WRITES, vocabulary.WRITE_VERBS),
        (VerbEffect.HARD_TO_UNDO, vocabulary.HARD_TO_UNDO_VERBS),
    )
    for verb in verbs.split()
}
# In `book_search` and `pull_request_read`, the first word only looks like the verb.
_ALSO_NOUNS = frozenset(vocabulary.ALSO_NOUNS.split())
_VAGUE = frozenset(vocabulary.VAGUE_NAME_WORDS.split())
_KOREAN_VERBS = {"조회": "get", "검색": "search", "생성": "create", "추가": "add"}
_KOREAN_VERBS |= {"수정": "update", "삭제": "delete", "제거": "remove"}
_KOREAN_VERB = re.compile(rf"({'|'.join(_KOREAN_VERBS)})(?:합니다|한다|해요|함)?\.?$")
_VERB_ENDINGS = ("ate", "ize", "ise", "ify")
# Verbs that promise the same job, each with the first of its kind.
_JOBS = {
    verb: verbs[0]
    for verbs in (
        ("get", "fetch", "read", "retrieve", "show", "view", "lookup"),
        ("search", "find", "list"),
        ("update", "edit", "modify", "patch", "change"),
        ("delete", "remove"),
    )
    for verb in verbs
}
SNAKE_CASE = re.compile(r"[a-z][a-z0-9]*(?:_[a-z0-9]+)*")


def verb_of(name_words: list[str]) -> str:
    verbs = [word for word in name_words if word in VERBS]
    for verb in verbs:
        if verb not in _ALSO_NOUNS:
            return verb
    return verbs[0] if verbs else ""


def effect_of(name_words: list[str]) -> VerbEffect:
    """What the name certainly says, so `get_or_create_user` writes and `post_count` is unknown."""
    verb = verb_of(name_words)
    if verb in _ALSO_NOUNS and sum(word in VERBS for word in name_words) > 1:
        return VerbEffect.UNKNOWN
    pairs = pairwise(name_words)
    joined = [word for before, word in pairs if before in ("and", "or")]
    return max([VERBS.get(word, VerbEffect.UNKNOWN) for word in (verb, *joined)])


def job_of(name_words: list[str], *, has_filters: bool) -> str:
    """Returns a text that is equal for names which promise the same job, or else ""."""
    verb = verb_of(name_words)
    # A listing does a search's job only if it can be filtered.
    if verb not in _JOBS or (verb == "list" and not has_filters):
        return ""
    return " ".join([_JOBS[verb], *sorted(stem(word) for word in name_words if word != verb)])


def is_vague_word(word: str) -> bool:
    return word.isdigit() or len(word) == 1 or word in _VAGUE


def is_vague(name_words: list[str]) -> bool:
    return all(map(is_vague_word, name_words))


@lru_cache(maxsize=16_384)
def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])_(?=[0-9])", "", "_".join(words(name)))


def opening_verb(sentence: str) -> str:
    """The known verb that an English sentence starts with, or a Korean one ends with."""
    if korean := not sentence.isascii() and _KOREAN_VERB.search(sentence):
        return _KOREAN_VERBS[korean[1]]
    first = sentence.partition(" ")[0].lower()
    forms = (first, first.removesuffix("s"), first.removesuffix("es"))
    return next((form for form in forms if form in VERBS), "")


def looks_like_a_verb(word: str) -> bool:
    forms = (word, word.removesuffix("s"), word.removeprefix("re"), word.removeprefix("un"))
    return word.endswith(_VERB_ENDINGS) or any(
        f in VERBS or f in corpus.OPENING_VERBS for f in forms
    )
