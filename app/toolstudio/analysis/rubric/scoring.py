"""Turns findings into points.

An axis starts at zero and earns a part of its points for each check that is met. What is wrong
then takes a part of what was earned, and so does what keeps the checks from being made.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, fsum
from typing import TypeAlias

from toolstudio.analysis.rubric.rule import Axis, Finding

AXIS_POINTS = 2.0
MOST_POINTS = AXIS_POINTS * len(Axis)
# A model meets the worst tools too, so they count beyond their part of the mean.
WORST_TOOLS, WORST_TOOLS_WEIGHT = 0.2, 0.25
# An axis on which nothing is met keeps a trace of a point, so that every fix raises the score.
_TRACE = 0.01
_AXES = tuple(Axis)

# A number from 0 to 1 for each axis, in order.
Shares: TypeAlias = Sequence[float]


@dataclass(slots=True)
class Tally:
    """What some findings do to each axis."""

    unmet: Shares = (0.0,) * len(Axis)
    # The part of the earned points that the other findings leave.
    kept: Shares = (1.0,) * len(Axis)
    # The part of its points that each axis is left with.
    earned: Shares = (1.0,) * len(Axis)

    def adding(self, findings: Iterable[Finding]) -> "Tally":
        unmet, kept, earned = [*self.unmet], [*self.kept], [*self.earned]
        for finding in findings:
            for at in finding.rule.axis_positions if finding.loss else ():
                if finding.rule.is_unmet:
                    unmet[at] += finding.loss
                else:
                    kept[at] *= 1 - finding.loss
                met = 1 - unmet[at] if unmet[at] < 1 - _TRACE else _TRACE / (unmet[at] + _TRACE)
                earned[at] = kept[at] * met
        return Tally(unmet, kept, earned)


def points(earned: Shares, toolset: Shares) -> dict[Axis, float]:
    """`toolset` is what the findings on the toolset as a whole leave to each of its tools."""
    return {
        axis: AXIS_POINTS * own * left
        for axis, own, left in zip(_AXES, earned, toolset, strict=True)
    }


def cost_rates(lost: Iterable[float], findings: Iterable[Finding]) -> list[float]:
    """Returns the points that a whole loss costs on each axis.

    The points that an axis has `lost` are divided among its findings in proportion to their losses.
    """
    losses = [0.0] * len(_AXES)
    for finding in findings:
        for position in finding.rule.axis_positions:
            losses[position] += finding.loss
    return [loss and max(gap, 0) / loss for gap, loss in zip(lost, losses, strict=True)]


def totals(tools: Sequence[Shares], toolset: Shares) -> list[float]:
    """Returns each tool's score."""
    # Written out for each axis, because this runs for every tool at every keystroke.
    u, v, w, x, y, z = (AXIS_POINTS * left for left in toolset)
    return [a * u + b * v + c * w + d * x + e * y + f * z for a, b, c, d, e, f in tools]


def toolset_points(tools: Sequence[Shares], toolset: Shares) -> dict[Axis, float]:
    if not tools:
        return dict.fromkeys(Axis, 0.0)
    ranked = [tools[at] for at in sorted(range(len(tools)), key=totals(tools, toolset).__getitem__)]
    return points(list(map(_blend, zip(*ranked, strict=True))), toolset)


def toolset_score(tool_scores: Iterable[float]) -> float:
    """It equals the sum of `toolset_points`, which take several times as long to work out."""
    ranked = sorted(tool_scores)
    return _blend(ranked) if ranked else 0.0


def _blend(ranked: Sequence[float]) -> float:
    """Blends the mean of all tools with the mean of the worst, so it is never below the worst."""
    worst = ranked[: ceil(len(ranked) * WORST_TOOLS)]
    mean = fsum(ranked) / len(ranked)
    return mean + (fsum(worst) / len(worst) - mean) * WORST_TOOLS_WEIGHT
