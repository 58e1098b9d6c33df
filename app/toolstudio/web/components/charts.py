"""Line charts, as the coordinates that `parts/chart.html` draws."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import floor, log10

WIDTH, HEIGHT = 440, 150
LEFT, RIGHT, TOP, BOTTOM = 52, WIDTH - 14, 10, HEIGHT - 22


@dataclass(frozen=True)
class Chart:
    points: Sequence[tuple[float, float]]
    # The value at the top edge. The bottom edge is zero.
    top: float

    def x(self, value: float) -> float:
        first, last = self.points[0][0], self.points[-1][0]
        return round(LEFT + (RIGHT - LEFT) * (value - first) / (last - first or 1), 1)

    def y(self, value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * value / self.top, 1)

    @property
    def line(self) -> str:
        return " ".join(f"{self.x(x)},{self.y(y)}" for x, y in self.points)

    @property
    def levels(self) -> list[int]:
        return [0, int(self.top / 2), int(self.top)]


def chart(xs: Sequence[float], ys: Sequence[float], top: float | None = None) -> Chart:
    return Chart(list(zip(xs, ys, strict=True)), top or _round_above(max(*ys, 10)))


def _round_above(value: float) -> float:
    unit = 10 ** floor(log10(value))
    return float(next(step * unit for step in (1, 2, 3, 4, 6, 8, 10) if step * unit >= value))
