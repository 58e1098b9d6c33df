"""Ranks tools for a request as a search engine would, with BM25 over character n-grams."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property
from heapq import nlargest
from math import log

from toolstudio.analysis.selection.search_index import IndexedTool, Query, ngrams

_SATURATION, _LENGTH_EFFECT = 2.0, 0.75
# A tool with at least this share of the best score is too close to tell from the best.
CLOSE = 0.8
_RANKED, _BATCH = 10, 250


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

    @cached_property
    def contenders(self) -> list[str]:
        """Returns the tools that score close to the best.

        Any two texts share a few n-grams by chance, so there are none unless a whole word matches.
        """
        return [tool.name for tool, share in self.places if share >= CLOSE] if self.matched else []

    @property
    def verdict(self) -> Verdict:
        return {0: Verdict.NONE, 1: Verdict.CLEAR}.get(len(self.contenders), Verdict.CLOSE)


def rank(tools: Sequence[IndexedTool], texts: Sequence[str]) -> list[Ranking]:
    """Ranks the tools for each text. Texts are taken in batches, to keep the index small."""
    queries = list(map(Query, texts))
    batches = (queries[start : start + _BATCH] for start in range(0, len(queries), _BATCH))
    return [ranking for batch in batches for ranking in _rank_batch(tools, batch)]


def _rank_batch(tools: Sequence[IndexedTool], queries: list[Query]) -> Iterator[Ranking]:
    weights = [query.weights() for query in queries]
    index = _build_index(tools, frozenset().union(*weights))
    for query, own in zip(queries, weights, strict=True):
        yield Ranking(query, _top_tools(own, tools, index))


def _build_index(
    tools: Sequence[IndexedTool], wanted: frozenset[str]
) -> dict[str, dict[int, float]]:
    """Maps each wanted n-gram to its BM25 term weight in each tool that has it."""
    wanted_in = cache(lambda word: tuple(ngrams(word) & wanted))
    usual_length = sum(tool.length for tool in tools) / (len(tools) or 1) or 1
    index: dict[str, dict[int, float]] = defaultdict(dict)
    for position, tool in enumerate(tools):
        counts: dict[str, float] = defaultdict(float)
        for word, count in tool.counts.items():
            for piece in wanted_in(word):
                counts[piece] += count
        damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * tool.length / usual_length)
        for piece, count in counts.items():
            index[piece][position] = count / (count + damping)
    return index


def _top_tools(
    weights: dict[str, float], tools: Sequence[IndexedTool], index: dict[str, dict[int, float]]
) -> list[tuple[IndexedTool, float]]:
    scores = [0.0] * len(tools)
    for piece, weight in weights.items():
        holders = index.get(piece, {})
        worth = weight * log(1 + (len(tools) - len(holders) + 0.5) / (len(holders) + 0.5))
        for position, strength in holders.items():
            scores[position] += worth * strength
    best = nlargest(_RANKED, range(len(tools)), key=scores.__getitem__)
    most = max(scores, default=0) or 1
    return [(tools[position], scores[position] / most) for position in best]
