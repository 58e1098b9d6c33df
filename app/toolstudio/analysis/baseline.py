"""Tells which findings are new since an earlier version of a design, and which were fixed."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from toolstudio.analysis.rubric.report import Report, ScoredFinding, report_on
from toolstudio.analysis.rubric.rule import Finding
from toolstudio.clients.client import Severity
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.schema.json_values import Json

_LIST_INDEX = re.compile(r"(?<!/properties)/[0-9]+(?=/|$)")
_ROUNDING_ERROR = 1e-9


class ListedFinding(NamedTuple):
    # The position and name of its tool. Both are None for a finding on the toolset itself.
    position: int | None
    tool: str | None
    scored: ScoredFinding

    @property
    def finding(self) -> Finding:
        return self.scored.finding

    @property
    def place(self) -> tuple[str, str]:
        """Its rule and pointer, in a form that stays the same when a list grows or is reordered."""
        return self.finding.rule.id, _LIST_INDEX.sub("/*", self.finding.pointer)


def list_findings(report: Report) -> Iterator[ListedFinding]:
    """Yields every finding of a report, waived or not."""
    yield from (ListedFinding(None, None, scored) for scored in report.scored_findings)
    for position in range(len(report.analyses)):
        tool = report.tool(position)
        yield from (ListedFinding(position, tool.name, each) for each in tool.scored_findings)


@dataclass(frozen=True)
class BaselineComparison:
    # The baseline's own score.
    score: float
    is_score_lower: bool
    new: list[ListedFinding]
    unchanged: list[ListedFinding]
    fixed: list[ListedFinding]

    @property
    def passes(self) -> bool:
        severities = {listed.finding.severity for listed in self.new}
        return not self.is_score_lower and severities <= {Severity.HINT}


def compare_with_baseline(design: Design, report: Report, baseline: Design) -> BaselineComparison:
    """Compares `report`, which is that of `design`, with the report of `baseline`."""
    # A check without a baseline need not wait for all that compares designs.
    from toolstudio.analysis.diff.designs import pair_tools

    pairs, removed, _ = pair_tools(baseline.tools, design.tools)
    earlier = {new.id: old for old, new in pairs}
    positions = [at for at, tool in enumerate(design.tools) if tool.id in earlier]
    # Some rules report only the first of several fields or tools. Putting the baseline in the
    # design's order makes them choose the same one in both.
    kept = [_reordered_tool(earlier[design.tools[at].id], design.tools[at]) for at in positions]
    # Both are judged by today's severities, so that raising one makes no old finding new.
    settings = baseline.settings.replace(severities=design.settings.severities)
    before = report_on(Design(settings, kept + removed))

    moved: dict[int | None, int | None] = {None: None} | dict(enumerate(positions))
    known = defaultdict(list)
    for listed in list_findings(before):
        if not listed.scored.waiver:
            # No tool of the design is at -1, so a removed tool's findings match nothing.
            known[moved.get(listed.position, -1), listed.place].append(listed)
    new: list[ListedFinding] = []
    unchanged: list[ListedFinding] = []
    for listed in list_findings(report):
        # A finding that is now waived uses up its match too, because it was not fixed.
        is_known = _take_match(known[listed.position, listed.place], listed.finding)
        if not listed.scored.waiver:
            (unchanged if is_known else new).append(listed)
    fixed = [listed for unmatched in known.values() for listed in unmatched]
    is_score_lower = report.score < before.score - _ROUNDING_ERROR
    return BaselineComparison(before.score, is_score_lower, new, unchanged, fixed)


def _take_match(candidates: list[ListedFinding], finding: Finding) -> bool:
    """Uses up one earlier finding at the same place. One that has become graver counts as new."""
    return bool(candidates) and candidates.pop(0).finding.severity.rank <= finding.severity.rank


def _reordered_tool(old: Tool, new: Tool) -> Tool:
    return Tool.from_document(_reordered(old.document, new.document), old.id)


def _reordered(old: Json, new: Json) -> Json:
    """Returns `old` with its members in the order that they have in `new`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: _reordered(old[key], new[key]) for key in new if key in old} | {
            key: value for key, value in old.items() if key not in new
        }
    if isinstance(old, list) and isinstance(new, list):
        if _contents(old) == _contents(new):
            return new
        return [*map(_reordered, old, new), *old[len(new) :]]
    return old


def _contents(items: list[Json]) -> list[str]:
    return sorted(json.dumps(item, sort_keys=True) for item in items)
