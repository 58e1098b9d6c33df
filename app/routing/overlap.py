"""How alike two tools read. The measure looks at the pair alone, so an edit changes no other."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

TOO_ALIKE = 0.8
# Bounds the work when very many tools share their rarest words.
_MOST_RIVALS_PER_WORD = 12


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


def alike_pairs(wordings: Sequence[Wording]) -> Iterator[tuple[int, int]]:
    """The positions of wordings that are too alike, the earlier first."""
    users: dict[str, list[int]] = defaultdict(list)
    for index, later in enumerate(wordings):
        rivals: set[int] = set()
        for probe in later.probes:
            rivals.update(users[probe][-_MOST_RIVALS_PER_WORD:])
            users[probe].append(index)
        for rival in sorted(rivals):
            if similarity(wordings[rival], later) >= TOO_ALIKE:
                yield rival, index
