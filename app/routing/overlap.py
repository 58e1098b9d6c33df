"""How alike two tools read. The measure looks at the pair alone, so an edit changes no other."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations

TOO_ALIKE = 0.8
# Bounds the work when very many tools share their rarest words.
_MOST_RIVALS_PER_WORD = 12
_MOST_COMPARED_IN_FULL = 200


@dataclass(frozen=True, slots=True)
class Wording:
    terms: frozenset[str]
    # Two wordings that are too alike must share one of these, so no other pairs need comparing.
    probes: tuple[str, ...]


def wording(terms: frozenset[str]) -> Wording:
    # Any fixed order would do. Long words are rare, which keeps the candidates few.
    ordered = sorted(terms, key=lambda term: (-len(term), term))
    return Wording(terms, tuple(ordered[: int(len(terms) * (1 - TOO_ALIKE) + 1e-9) + 1]))


def similarity(first: Wording, second: Wording) -> float:
    """The share of all their words that both use."""
    shared = len(first.terms & second.terms)
    return shared and shared / (len(first.terms) + len(second.terms) - shared)


def _likely_pairs(wordings: Sequence[Wording]) -> Iterator[tuple[int, int]]:
    users: dict[str, list[int]] = defaultdict(list)
    for index, later in enumerate(wordings):
        rivals: set[int] = set()
        for probe in later.probes:
            rivals.update(users[probe][-_MOST_RIVALS_PER_WORD:])
            users[probe].append(index)
        for rival in sorted(rivals):
            yield rival, index


def alike_pairs(wordings: Sequence[Wording]) -> Iterator[tuple[int, int]]:
    """The positions of wordings that are too alike, the earlier first."""
    for first, second in _likely_pairs(wordings):
        if similarity(wordings[first], wordings[second]) >= TOO_ALIKE:
            yield first, second


def most_alike(wordings: Sequence[Wording], count: int) -> list[int]:
    """The positions of those with the closest neighbours, and neighbours side by side."""
    is_small = len(wordings) <= _MOST_COMPARED_IN_FULL
    pairs = combinations(range(len(wordings)), 2) if is_small else _likely_pairs(wordings)
    ranked = sorted(pairs, key=lambda pair: -similarity(wordings[pair[0]], wordings[pair[1]]))
    return list(dict.fromkeys(chain.from_iterable(ranked)))[:count]
