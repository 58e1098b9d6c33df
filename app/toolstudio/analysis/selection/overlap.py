"""How alike two tools read. The measure looks at the pair alone, so an edit changes no other."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations

TOO_ALIKE = 0.8
# Bounds the work when very many tools share their rarest words.
_MOST_RIVALS_PER_WORD = 12
# Long texts that are too alike could share none of this many words, but hardly ever do.
_MOST_PROBES = 16
_MOST_COMPARED_IN_FULL = 200


@dataclass(frozen=True, slots=True, eq=False)
class TermSet:
    terms: frozenset[str]
    # Two wordings that are too alike must share one of these, so no other pairs need comparing.
    probes: tuple[str, ...]


def term_set(terms: frozenset[str]) -> TermSet:
    # Any fixed order would do. Long words are rare, which keeps the candidates few.
    ordered = sorted(terms, key=lambda term: (-len(term), term))
    needed = int(len(terms) * (1 - TOO_ALIKE) + 1e-9) + 1
    return TermSet(terms, tuple(ordered[: min(needed, _MOST_PROBES)]))


def similarity(first: TermSet, second: TermSet) -> float:
    """The share of all their words that both use."""
    shared = len(first.terms & second.terms)
    return shared and shared / (len(first.terms) + len(second.terms) - shared)


def _by_probe(wordings: Sequence[TermSet]) -> list[list[int]]:
    users: dict[str, list[int]] = defaultdict(list)
    for index, each in enumerate(wordings):
        for probe in each.probes:
            users[probe].append(index)
    return [group for group in users.values() if len(group) > 1]


def near_pairs(count: int) -> Iterator[tuple[int, int]]:
    """Pairs each of so many positions with the few before it, so that the work stays linear."""
    for later in range(count):
        for earlier in range(max(later - _MOST_RIVALS_PER_WORD, 0), later):
            yield earlier, later


def _likely_pairs(wordings: Sequence[TermSet]) -> list[tuple[int, int]]:
    groups = _by_probe(wordings)
    return sorted({(it[one], it[other]) for it in groups for one, other in near_pairs(len(it))})


def most_alike(wordings: Sequence[TermSet], count: int) -> list[int]:
    """The positions of those with the closest neighbours, and neighbours side by side."""
    is_small = len(wordings) <= _MOST_COMPARED_IN_FULL
    pairs = combinations(range(len(wordings)), 2) if is_small else _likely_pairs(wordings)
    ranked = sorted(pairs, key=lambda pair: -similarity(wordings[pair[0]], wordings[pair[1]]))
    return list(dict.fromkeys(chain.from_iterable(ranked)))[:count]
