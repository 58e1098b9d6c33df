"""Runs the rules that span tools. After an edit, it runs only those that the edit can reach."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter

from toolstudio.analysis.rubric.checks import Placed, checks_for, merge_by_place
from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.rule import Finding, Hit, Rule
from toolstudio.analysis.rubric.summary import ToolSummary, summarize
from toolstudio.analysis.rubric.tool_analysis import tool_findings
from toolstudio.analysis.rubric.toolset_context import ToolsetContext
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool


class SpanningFindings:
    def __init__(self, context: ToolsetContext, earlier: "SpanningFindings | None" = None) -> None:
        """`earlier` is of the same settings and as many tools, of which a few may differ."""
        self._tools: Sequence[ToolSummary] = context.tools
        pairs = enumerate(zip(earlier._tools, context.tools, strict=True)) if earlier else ()
        edits = {at: pair for at, pair in pairs if pair[0] is not pair[1]}
        self._hits: dict[Rule, list[Hit]] = {
            rule: earlier._hits[rule]
            if earlier and _cannot_notice(rule, edits.values())
            else _hits(rule, context, rule.is_only_for_model)
            for rule in checks_for(True, context.settings.clients).scored
        }
        self._limits: list[Placed] = _limit_findings(context, context.settings.clients)
        # The position None is that of the toolset itself.
        self.by_position: dict[int | None, list[Finding]]
        # The tools whose findings may differ from the earlier ones.
        self.changed: Iterable[int]
        if earlier and (self._hits, self._limits) == (earlier._hits, earlier._limits):
            self.by_position, self.changed = earlier.by_position, list(edits)
        else:
            self.by_position, self.changed = self._grouped(), range(len(context.tools))

    def _grouped(self) -> dict[int | None, list[Finding]]:
        found: dict[int | None, list[Finding]] = defaultdict(list)
        for rule, hits in self._hits.items():
            for hit in hits:
                found[hit.tool].append(rule.finding(hit))
        for position, finding in self._limits:
            found[position].append(finding)
        return found


def client_findings(tools: Sequence[Tool], client: str) -> list[Placed]:
    """Only what one client minds, which is far quicker than a report."""
    contexts = list(map(ToolContext, tools))
    toolset = ToolsetContext(ToolsetSettings(), list(map(summarize, contexts)))
    by_tool = enumerate(tool_findings(contexts, checks_for(False, (client,))._replace(scored=[])))
    return _limit_findings(toolset, (client,)) + [(at, f) for at, found in by_tool for f in found]


def _cannot_notice(rule: Rule, edits: Iterable[tuple[ToolSummary, ToolSummary]]) -> bool:
    if not rule.reads:
        return False
    read = attrgetter("is_for_model", *rule.reads)
    return all(read(before) == read(after) for before, after in edits)


def _limit_findings(context: ToolsetContext, clients: tuple[str, ...]) -> list[Placed]:
    hits = [
        (each, hit)
        for each in checks_for(True, clients).limited
        for hit in _hits(each.rule, context, each.is_only_for_model, each.value)
    ]
    return merge_by_place(hits)


def _hits(
    rule: Rule, context: ToolsetContext, is_only_for_model: bool, *limit: object
) -> list[Hit]:
    """Gives each hit its position among all the tools, whichever of them the rule is shown."""
    if not is_only_for_model or context.for_model is context:
        return list(rule.check(context, *limit))
    positions = context.model_positions
    return [
        hit if hit.tool is None else Hit(hit.pointer, hit.share, positions[hit.tool], **hit.values)
        for hit in rule.check(context.for_model, *limit)
    ]
