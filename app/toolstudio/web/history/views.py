"""The charts of a toolset's score and tokens across its revisions."""

from toolstudio.analysis.rubric.scoring import MOST_POINTS
from toolstudio.i18n.message import Message
from toolstudio.services.toolsets.history import TrendPoint
from toolstudio.web.components.charts import chart


class TrendView:
    def __init__(self, points: list[TrendPoint], vendor: str) -> None:
        self.first, self.last = points[0], points[-1]
        numbers = [point.number for point in points]
        titles = [
            Message(
                "Revision {number}: score {score:.1f}, {tokens:,} tokens",
                number=point.number,
                score=point.score,
                tokens=point.tokens[vendor],
            )
            for point in points
        ]
        self.scores = chart(numbers, [point.score for point in points], titles, top=MOST_POINTS)
        self.tokens = chart(numbers, [point.tokens[vendor] for point in points], titles)
