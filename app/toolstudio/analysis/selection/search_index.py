"""Turns tools and prompts into weighted words and character n-grams, for ranking."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from toolstudio.analysis.text.words import (
    Language,
    in_english,
    is_filler,
    language,
    nfc,
    stem,
    words,
)
from toolstudio.design.tool import Tool
from toolstudio.schema.json_values import Json, as_list, as_object
from toolstudio.schema.walk import Node, walk

_NAME_WEIGHT, _PARAMETER_WEIGHT, _FILLER_WEIGHT = 2.0, 0.5, 0.3
_LONGEST_WORD, _LONGEST_QUERY = 40, 1_000
# Two words with this share of their n-grams in common count as forms of one word.
_SAME_WORD = 0.4


@lru_cache(maxsize=32_768)
def ngrams(word: str) -> frozenset[str]:
    """Returns a word's runs of three to five letters, which match across endings and particles.

    Hangul is split into its letters first. A Korean word also gets the n-grams of its English
    meaning, since tools are named in English.
    """
    meanings = () if word.isascii() else in_english(stem(word))
    spelled = [f" {unicodedata.normalize('NFD', w[:_LONGEST_WORD])} " for w in (word, *meanings)]
    return frozenset(
        text[start : start + size]
        for text in spelled
        for size in (3, 4, 5)
        for start in range(len(text) - size + 1)
    )


@dataclass(frozen=True)
class IndexedTool:
    """The text that a model reads about a tool when it chooses one."""

    name: str
    description: str
    parameters: str

    @classmethod
    def of(cls, tool: Tool) -> "IndexedTool":
        nodes = walk(as_object(tool.definition).get("inputSchema"))
        return cls(tool.name, tool.description, parameter_text(nodes))

    @cached_property
    def counts(self) -> dict[str, float]:
        counts: dict[str, float] = defaultdict(float)
        parts = (
            (self.name, _NAME_WEIGHT),
            (self.description, 1),
            (self.parameters, _PARAMETER_WEIGHT),
        )
        for text, weight in parts:
            for word in words(nfc(text)):
                counts[word] += weight
        return counts

    @cached_property
    def length(self) -> float:
        return sum(count * len(ngrams(word)) for word, count in self.counts.items())

    @cached_property
    def language(self) -> Language:
        return language(nfc(self.description or self.name))

    def has(self, word: str) -> bool:
        if word in self.counts:
            return True
        ours, index = ngrams(word), _words_by_ngram(self)
        shared = Counter(other for piece in ours for other in index.get(piece, ()))
        return any(
            2 * count >= _SAME_WORD * (len(ours) + len(ngrams(other)))
            for other, count in shared.items()
        )


@lru_cache(maxsize=32)
def _words_by_ngram(tool: IndexedTool) -> dict[str, list[str]]:
    index = defaultdict(list)
    for word in tool.counts:
        for piece in ngrams(word):
            index[piece].append(word)
    return index


def parameter_text(nodes: Iterable[Node]) -> str:
    parts: list[Json] = []
    for node in nodes:
        parts += (node.name, node.schema.get("description"))
        if "enum" in node.schema:
            parts += as_list(node.schema["enum"])
    return " ".join([part for part in parts if isinstance(part, str)])


class Query:
    def __init__(self, text: str) -> None:
        text = nfc(text[:_LONGEST_QUERY])
        self.language = language(text)
        self._words = list(dict.fromkeys(words(text)))
        telling = [word for word in self._words if not (is_filler(word) or word.isdigit())]
        self.telling = telling or self._words

    def weights(self) -> dict[str, float]:
        """Returns the weight of each n-gram in the query."""
        weights: dict[str, float] = {}
        for word in self._words:
            # A long word has more n-grams, so each of them counts for less.
            weight = (_FILLER_WEIGHT if is_filler(word) else 1) / len(ngrams(word)) ** 0.5
            for ngram in ngrams(word):
                if weight > weights.get(ngram, 0):
                    weights[ngram] = weight
        return weights
