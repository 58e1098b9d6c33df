"""Line charts, as the coordinates that `components/chart.html` draws."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import floor, log10

from toolstudio.i18n.message import Message


@dataclass(frozen=True)
class Chart:
    points: Sequence[tuple[float, float]]
    # The value at the top edge. The bottom edge is zero.
    top: float
    # What each point stands for, shown when the pointer is over it.
    titles: Sequence[Message]
    highlighted: tuple[float, float] | None

    # The size of the picture, and the edges of the plot within it.
    width, height = 440, 150
    left, right, ceiling, bottom = 52, width - 14, 10, height - 22

    def x(self, value: float) -> float:
        first, last = self.points[0][0], self.points[-1][0]
        return round(
            self.left + (self.right - self.left) * (value - first) / (last - first or 1), 1
        )

    def y(self, value: float) -> float:
        return round(self.bottom - (self.bottom - self.ceiling) * value / self.top, 1)

    @property
    def line(self) -> str:
        return " ".join(f"{self.x(x)},{self.y(y)}" for x, y in self.points)

    @property
    def levels(self) -> list[int]:
        return [0, int(self.top / 2), int(self.top)]


def chart(
    xs: Sequence[float],
    ys: Sequence[float],
    titles: Sequence[Message],
    top: float | None = None,
    highlighted: tuple[float, float] | None = None,
) -> Chart:
    return Chart(
        list(zip(xs, ys, strict=True)), top or _round_above(max(*ys, 10)), titles, highlighted
    )


def _round_above(value: float) -> float:
    unit = 10 ** floor(log10(value))
    return float(next(step * unit for step in (1, 2, 3, 4, 6, 8, 10) if step * unit >= value))
