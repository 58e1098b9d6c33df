"""How alike two tools read. The measure looks at the pair alone, so an edit changes no other."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations

TOO_ALIKE = 0.8
# Bounds the work when very many tools share their rarest words.
_MOST_RIVALS_PER_WORD = 12
# Long texts that are too alike could share none of this many words, but hardly ever do.
_MOST_PROBES = 16
_MOST_COMPARED_IN_FULL = 200


@dataclass(frozen=True, eq=False)
class TermSet:
    terms: frozenset[str]

    @cached_property
    def probes(self) -> list[str]:
        """Two wordings that are too alike must share one of these, so no others need comparing."""
        # Any fixed order would do. Long words are rare, which keeps the candidates few.
        ordered = sorted(self.terms, key=lambda term: (-len(term), term))
        needed = int(len(self.terms) * (1 - TOO_ALIKE) + 1e-9) + 1
        return ordered[: min(needed, _MOST_PROBES)]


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


def near_pairs(groups: Iterable[list[int]]) -> list[tuple[int, int]]:
    """Pairs each position with the few before it in its group, so that the work stays linear."""
    pairs = {
        (earlier, group[at])
        for group in groups
        for at in range(1, len(group))
        for earlier in group[max(at - _MOST_RIVALS_PER_WORD, 0) : at]
    }
    return sorted(pairs)


def most_alike(wordings: Sequence[TermSet], count: int) -> list[int]:
    """The positions of those with the closest neighbours, and neighbours side by side."""
    is_small = len(wordings) <= _MOST_COMPARED_IN_FULL
    pairs = combinations(range(len(wordings)), 2) if is_small else near_pairs(_by_probe(wordings))
    ranked = sorted(pairs, key=lambda pair: -similarity(wordings[pair[0]], wordings[pair[1]]))
    return list(dict.fromkeys(chain.from_iterable(ranked)))[:count]
