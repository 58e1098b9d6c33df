"""Runs the rules that span tools. After an edit, it runs only those that the edit can reach."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from toolstudio.analysis.rubric.checks import LimitCheck, Placed, checks_for, merge_by_place
from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.rule import Finding, Hit, Rule
from toolstudio.analysis.rubric.summary import summarize
from toolstudio.analysis.rubric.tool_analysis import tool_findings
from toolstudio.analysis.rubric.toolset_context import ToolsetContext
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool


class SpanningFindings:
    def __init__(self, context: ToolsetContext, earlier: "SpanningFindings | None" = None) -> None:
        """`earlier` is of the context that this one builds on."""
        checks = checks_for(True, context.settings.clients)
        self._hits = {rule: _hits(context, rule, rule.is_only_for_model) for rule in checks.scored}
        self._findings: dict[Rule, list[Placed]] = {
            rule: earlier._findings[rule]
            if earlier and hits == earlier._hits[rule]
            else [(hit.tool, rule.finding(hit)) for hit in hits]
            for rule, hits in self._hits.items()
        }
        self._limits: list[Placed] = merge_by_place(_limit_hits(context, context.settings.clients))
        # The position None is that of the toolset itself.
        self.by_position: dict[int | None, list[Finding]]
        # The tools whose findings may differ from the earlier ones.
        self.changed: Iterable[int] = context.edited
        if earlier and (self._findings, self._limits) == (earlier._findings, earlier._limits):
            self.by_position = earlier.by_position
        else:
            self.by_position = _by_position(chain(*self._findings.values(), self._limits))
            if earlier:
                self.changed = {*context.edited, *self._differing_from(earlier)}

    def _differing_from(self, earlier: "SpanningFindings") -> Iterator[int]:
        old, new = earlier.by_position, self.by_position
        return (at for at in {*old, *new} if at is not None and old.get(at) != new.get(at))


def _by_position(findings: Iterable[Placed]) -> dict[int | None, list[Finding]]:
    found: dict[int | None, list[Finding]] = defaultdict(list)
    for position, finding in findings:
        found[position].append(finding)
    return found


def client_findings(tools: Sequence[Tool], client: str) -> list[Placed]:
    """Only what one client minds, which is far quicker than a report."""
    contexts = list(map(ToolContext, tools))
    toolset = ToolsetContext(ToolsetSettings(), list(map(summarize, contexts)))
    by_tool = enumerate(tool_findings(contexts, checks_for(False, (client,))._replace(scored=[])))
    spanning = merge_by_place(_limit_hits(toolset, (client,)))
    return spanning + [(at, f) for at, found in by_tool for f in found]


def _limit_hits(context: ToolsetContext, clients: tuple[str, ...]) -> list[tuple[LimitCheck, Hit]]:
    return [
        (each, hit)
        for each in checks_for(True, clients).limited
        for hit in _hits(context, each.rule, each.is_only_for_model, each.value)
    ]


def _hits(
    context: ToolsetContext, rule: Rule, is_only_for_model: bool, *limit: object
) -> list[Hit]:
    if rule.reads is None:
        return _run(context, rule, is_only_for_model, *limit)
    key, fields = (rule, is_only_for_model, limit), ("is_for_model", *rule.reads)
    return context.kept(key, fields, lambda it: _run(it, rule, is_only_for_model, *limit))


def _run(context: ToolsetContext, rule: Rule, is_only_for_model: bool, *limit: object) -> list[Hit]:
    """Gives each hit its position among all the tools, whichever of them the rule is shown."""
    if not is_only_for_model or context.for_model is context:
        return list(rule.check(context, *limit))
    positions = context.model_positions
    return [
        hit if hit.tool is None else Hit(hit.pointer, hit.share, positions[hit.tool], **hit.values)
        for hit in rule.check(context.for_model, *limit)
    ]
