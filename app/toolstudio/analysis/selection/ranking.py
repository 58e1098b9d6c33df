"""Ranks tools for a request as a search engine would, with BM25 over character n-grams."""

import sys
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from heapq import nlargest
from math import log

from toolstudio.analysis.selection.search_index import IndexedTool, Query, ngrams

_SATURATION, _LENGTH_EFFECT = 2.0, 0.75
# A tool with at least this share of the best score is too close to tell from the best.
CLOSE = 0.8
_RANKED = 10
# Weights are multiplied by this to make integers. The longest query's score still fits 64 bits.
_SCALE = 2**22
# An n-gram that this share of the tools have is quicker to add in packed form.
_COMMON_SHARE = 0.03


class Verdict(StrEnum):
    CLEAR = "clear"
    CLOSE = "close"
    NONE = "none"


@dataclass(frozen=True)
class Ranking:
    query: Query
    # Each tool with its share of the best score, the best first.
    places: list[tuple[IndexedTool, float]]

    @cached_property
    def matched(self) -> list[str]:
        """Returns the request's significant words that the best tool also has."""
        return [word for word in self.query.telling if self.places and self.places[0][0].has(word)]

    @property
    def finds_a_tool(self) -> bool:
        """Any two texts share a few n-grams by chance, so it takes a whole word."""
        return bool(self.matched)

    @cached_property
    def contenders(self) -> list[str]:
        """Returns the tools that score close to the best."""
        close = [tool.name for tool, share in self.places if share >= CLOSE]
        return close if self.finds_a_tool else []

    @property
    def verdict(self) -> Verdict:
        return {0: Verdict.NONE, 1: Verdict.CLEAR}.get(len(self.contenders), Verdict.CLOSE)


def rank(tools: Sequence[IndexedTool], texts: Sequence[str]) -> list[Ranking]:
    """Returns the best tools for each text."""
    return list(_rank(tuple(tools), tuple(texts)))


# Many edits change no wording, and a comparison ranks the same old side again and again.
@lru_cache(maxsize=4)
def _rank(tools: tuple[IndexedTool, ...], texts: tuple[str, ...]) -> list[Ranking]:
    return [Ranking(query, top_tools(tools, scores)) for query, scores in word_scores(tools, texts)]


def word_scores(
    tools: Sequence[IndexedTool], texts: Sequence[str]
) -> Iterator[tuple[Query, list[int]]]:
    """Yields each text as a query, with every tool's score for it."""
    queries = list(map(Query, texts))
    wanted = frozenset(ngram for query in queries for ngram in query.weights())
    index = _NgramIndex(tools, wanted)
    return ((query, index.scores(query)) for query in queries)


def top_tools(
    tools: Sequence[IndexedTool], scores: Sequence[float]
) -> list[tuple[IndexedTool, float]]:
    best = nlargest(_RANKED, range(len(tools)), key=scores.__getitem__)
    return [(tools[position], scores[position] / (scores[best[0]] or 1)) for position in best]


class _NgramIndex:
    """The BM25 weight of each wanted n-gram in each tool, in fixed point.

    A common n-gram's weights are packed into one long integer, 64 bits for each tool. Adding two
    such integers adds the weights of all tools at once, many times faster than a loop could.
    """

    def __init__(self, tools: Sequence[IndexedTool], wanted: frozenset[str]) -> None:
        self._size = len(tools)
        self._rare: dict[str, tuple[array[int], array[int]]] = {}
        self._common: dict[str, int] = {}
        for ngram, (positions, strengths) in _find_postings(tools, wanted).items():
            rarity = log(1 + (len(tools) - len(positions) + 0.5) / (len(positions) + 0.5))
            weights = array("Q", [int(rarity * _SCALE * strength) for strength in strengths])
            if len(positions) < _COMMON_SHARE * len(tools):
                self._rare[ngram] = positions, weights
            else:
                self._common[ngram] = self._pack(positions, weights)

    def _pack(self, positions: Sequence[int], weights: Sequence[int]) -> int:
        row = array("Q", [0]) * self._size
        for position, weight in zip(positions, weights, strict=True):
            row[position] = weight
        return int.from_bytes(row, sys.byteorder)

    def scores(self, query: Query) -> list[int]:
        """Returns each tool's score."""
        by_weight: dict[int, list[str]] = defaultdict(list)
        for ngram, weight in query.weights().items():
            by_weight[int(weight * _SCALE)].append(ngram)
        packed = sum(
            factor * sum(self._common[ngram] for ngram in group if ngram in self._common)
            for factor, group in by_weight.items()
        )
        scores = array("Q", packed.to_bytes(8 * self._size, sys.byteorder)).tolist()
        for factor, group in by_weight.items():
            for ngram in self._rare.keys() & group:
                for position, weight in zip(*self._rare[ngram], strict=True):
                    scores[position] += factor * weight
        return scores


def _find_postings(
    tools: Sequence[IndexedTool], wanted: frozenset[str]
) -> dict[str, tuple["array[int]", "array[float]"]]:
    """Maps each wanted n-gram to the tools that have it, and to its term frequency in each."""
    wanted_in = cache(lambda word: tuple(ngrams(word) & wanted))
    usual_length = sum(tool.length for tool in tools) / (len(tools) or 1) or 1
    postings: dict[str, tuple[array[int], array[float]]] = defaultdict(
        lambda: (array("I"), array("d"))
    )
    for position, tool in enumerate(tools):
        counts: dict[str, float] = defaultdict(float)
        for word, count in tool.counts.items():
            for ngram in wanted_in(word):
                counts[ngram] += count
        damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * tool.length / usual_length)
        for ngram, count in counts.items():
            positions, strengths = postings[ngram]
            positions.append(position)
            strengths.append(count / (count + damping))
    return postings
