"""Figures, and the Markdown table that shows them for each size of toolset."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Figure:
    label: str
    # A text says why there is no number.
    value: float | str
    # What stands in brackets, such as the time of a second request.
    beside: float | str | None = None
    # Whether its row may be left out for being quick.
    may_fold: bool = False

    def __str__(self) -> str:
        first, second = (
            f"{it:,.0f}" if isinstance(it, float) else it for it in (self.value, self.beside)
        )
        return f"{first} ({second})" if self.beside and second != first else f"{first}"

    def is_folded(self, below: float) -> bool:
        return self.may_fold and isinstance(self.value, float) and self.value < below


def milliseconds(action: Callable[[], object], runs: int = 3) -> float:
    def once() -> float:
        start = time.perf_counter()
        action()
        return (time.perf_counter() - start) * 1000

    return median(once() for _ in range(runs))


def markdown(columns: dict[int, list[Figure]], fold_below: float) -> Iterator[str]:
    yield "| Operation | " + " | ".join(f"{size:,} tools" for size in columns) + " |"
    yield "|---" * (len(columns) + 1) + "|"
    folded = 0
    for row in zip(*columns.values(), strict=True):
        if all(figure.is_folded(fold_below) for figure in row):
            folded += 1
        else:
            yield f"| {row[0].label} | " + " | ".join(map(str, row)) + " |"
    if folded:
        yield f"\nThe other {folded} routes took less than {fold_below:.0f} ms at every size."
