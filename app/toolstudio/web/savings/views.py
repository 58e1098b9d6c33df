"""The picture of where the tokens go: a bar for the whole, and one for each costly tool."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from toolstudio.analysis.rubric.summary import ToolSummary, cache_by_summary
from toolstudio.analysis.token_parts import TokenPart, token_parts
from toolstudio.clients.registry import TOKEN_COUNTERS
from toolstudio.db.tools import ToolEntry
from toolstudio.services.toolsets.scoring import ScoredToolset

_MOST_TOOLS = 8


class BarSegment(NamedTuple):
    part: TokenPart
    tokens: int
    # Both are percentages of the picture's width.
    start: float
    width: float


class ToolBar(NamedTuple):
    tool: ToolEntry
    tokens: int
    segments: list[BarSegment]


@dataclass(frozen=True)
class TokenPicture:
    whole: list[BarSegment]
    dearest: list[ToolBar]
    instructions: int


def token_picture(toolset: ScoredToolset, vendor: str) -> TokenPicture:
    report, whole = toolset.report, Counter[TokenPart]()
    tokens = {at: report.analyses[at].tokens[vendor] for at in report.context.model_positions}
    parts = {at: _parts(report.analyses[at].summary, vendor, total) for at, total in tokens.items()}
    for each in parts.values():
        whole.update(each)
    dearest = sorted(tokens, key=lambda at: -tokens[at])[:_MOST_TOOLS]
    return TokenPicture(
        _segments(whole, whole.total()),
        [
            ToolBar(toolset.entries[at], tokens[at], _segments(parts[at], tokens[dearest[0]]))
            for at in dearest
        ],
        TOKEN_COUNTERS[vendor].count(toolset.settings.instructions),
    )


@cache_by_summary
def _parts(tool: ToolSummary, vendor: str, total: int) -> dict[TokenPart, int]:
    return token_parts(tool.references.tool, TOKEN_COUNTERS[vendor], total)


def _segments(parts: Mapping[TokenPart, int], full_width: int) -> list[BarSegment]:
    segments, before = [], 0
    for part in (part for part in TokenPart if parts.get(part)):
        start, width = (round(100 * each / full_width, 2) for each in (before, parts[part]))
        segments.append(BarSegment(part, parts[part], start, width))
        before += parts[part]
    return segments
