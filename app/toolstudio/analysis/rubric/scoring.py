"""From findings to points.

Each finding takes a part of what is left of its axis, rather than a fixed amount. So an axis
nears zero without reaching it, and every fix raises the score.
"""

from collections.abc import Iterable, Sequence
from math import ceil, exp, fsum
from operator import neg
from typing import TypeAlias

from toolstudio.analysis.rubric.rule import Axis, Finding

AXIS_POINTS = 2.0
MOST_POINTS = AXIS_POINTS * len(Axis)
# A model meets the worst tools too, so they count beyond their part of the mean.
_WORST_TOOLS, _WORST_TOOLS_WEIGHT = 0.2, 0.25
_POSITIONS = {axis: position for position, axis in enumerate(Axis)}

# One for each axis, in order.
Penalties: TypeAlias = Sequence[float]
NO_PENALTIES: Penalties = (0.0,) * len(Axis)


def penalties_of(findings: Iterable[Finding], start: Penalties = NO_PENALTIES) -> Penalties:
    sums = list(start)
    for finding in findings:
        if finding.rule.axis:
            sums[_POSITIONS[finding.rule.axis]] += finding.penalty
    return sums


def points(penalty: float) -> float:
    return AXIS_POINTS * exp(-penalty)


def tool_axes(penalties: Penalties) -> dict[Axis, float]:
    return dict(zip(Axis, map(points, penalties), strict=True))


def cost(finding: Finding, penalties: Penalties) -> float:
    """The finding's part of the points that its axis lost."""
    if finding.rule.axis is None or not finding.penalty:
        return 0.0
    total = penalties[_POSITIONS[finding.rule.axis]]
    return (AXIS_POINTS - points(total)) * finding.penalty / total


def toolset_axes(tools: Sequence[Penalties], shared: Penalties) -> dict[Axis, float]:
    """`shared` is what the toolset's own findings take from every tool."""
    if not tools:
        return dict.fromkeys(Axis, 0.0)
    columns = zip(Axis, zip(*tools, strict=True), shared, strict=True)
    return {axis: _blend(column) * exp(-penalty) for axis, column, penalty in columns}


def _blend(penalties: Sequence[float]) -> float:
    earned = sorted(map(exp, map(neg, penalties)))
    worst = earned[: ceil(len(earned) * _WORST_TOOLS)]
    mean, worst_mean = fsum(earned) / len(earned), fsum(worst) / len(worst)
    return AXIS_POINTS * (mean + (worst_mean - mean) * _WORST_TOOLS_WEIGHT)
