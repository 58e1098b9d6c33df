"""The colour that a score is shown in."""

from toolstudio.analysis.rubric.scoring import MOST_POINTS


def band(score: float, most: float = MOST_POINTS) -> str:
    """The score is rounded first, so that the same visible figure never has two colours."""
    score = round(score, 1)
    return "good" if score >= most * 0.75 else "fair" if score >= round(most * 0.4, 1) else "poor"
