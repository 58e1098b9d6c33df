"""Ranks tools by meaning as well as by wording, given a way to compare what texts mean."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from toolstudio.analysis.selection.ranking import Ranking, Verdict, top_tools, word_scores
from toolstudio.analysis.selection.search_index import IndexedTool, Query
from toolstudio.analysis.text.words import nfc, words

# For each of the first texts, it gives the cosine similarity to each of the second.
Similarities: TypeAlias = Callable[[Sequence[str], Sequence[str]], Iterable[Sequence[float]]]

# These three were chosen for the model in `services/embeddings`, as the manual's figures describe.
# The tool with the best wording gains one of these, by whether it shares a word or only letters.
_WORD_BONUS, _LETTER_BONUS = 0.2, 0.06
_LEAST_SCORE = 0.3
_MOST_READ = 1_000


@dataclass(frozen=True)
class FusedRanking(Ranking):
    best_score: float

    @property
    def finds_a_tool(self) -> bool:
        return self.best_score >= _LEAST_SCORE


def rank_by_meaning(
    tools: Sequence[IndexedTool], texts: Sequence[str], similarities: Similarities
) -> list[Ranking]:
    described = [f"{' '.join(words(tool.name))}: {tool.description}" for tool in tools]
    rows = similarities(*([nfc(text[:_MOST_READ]) for text in it] for it in (texts, described)))
    return [
        _fuse(tools, query, scores, cosines)
        for (query, scores), cosines in zip(word_scores(tools, texts), rows, strict=True)
    ]


def _fuse(
    tools: Sequence[IndexedTool], query: Query, scores: list[int], cosines: Sequence[float]
) -> Ranking:
    by_wording = Ranking(query, top_tools(tools, scores))
    if _is_settled(by_wording):
        return by_wording
    bonus = _WORD_BONUS if by_wording.matched else _LETTER_BONUS
    scale = bonus / (max(scores, default=0) or 1)
    fused = [max(cosine + scale * it, 0) for cosine, it in zip(cosines, scores, strict=True)]
    return FusedRanking(query, top_tools(tools, fused), max(fused, default=0))


def _is_settled(by_wording: Ranking) -> bool:
    """The model tells Korean texts apart less well than their words do, so it overrules none.

    It still decides where wording finds no tool or several, and between languages.
    """
    if by_wording.verdict is not Verdict.CLEAR:
        return False
    best, _ = by_wording.places[0]
    return by_wording.query.language == best.language == "ko"
