"""Runs the rules. A tool's analysis depends only on it and its setting, so it can be kept."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

from toolstudio.analysis import response_size
from toolstudio.analysis.rubric import waivers
from toolstudio.analysis.rubric.context import AnalysisOptions, ToolContext
from toolstudio.analysis.rubric.description import Says
from toolstudio.analysis.rubric.rule import Finding, Hit, Rule
from toolstudio.analysis.rubric.rules import RULES
from toolstudio.analysis.rubric.scoring import Tally
from toolstudio.analysis.rubric.summary import ToolsetContext, ToolSummary, summarize
from toolstudio.clients.client import Limit
from toolstudio.clients.registry import TOKEN_COUNTERS, limits_for, tool_tokens
from toolstudio.design.anchors import title_of
from toolstudio.design.notes import Waiver
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool

_BATCH = 50


@dataclass(frozen=True, slots=True)
class ToolAnalysis:
    summary: ToolSummary
    title: str
    findings: list[Finding]
    # It counts all its findings, waived or not.
    tally: Tally
    says: Says
    waivers: tuple[Waiver, ...]
    tokens: dict[str, int]
    has_result_schema: bool
    typical_response: int | None


def analyse_tool(tool: Tool, options: AnalysisOptions) -> ToolAnalysis:
    return analyse_tools([tool], options)[0]


def analyse_tools(tools: Sequence[Tool], options: AnalysisOptions) -> list[ToolAnalysis]:
    """Each step is taken for a batch of tools, which keeps its code in the processor's cache."""
    analyses: list[ToolAnalysis] = []
    for start in range(0, len(tools), _BATCH):
        batch = [ToolContext(tool, options) for tool in tools[start : start + _BATCH]]
        findings = _tool_findings(batch, _checks(False, options.clients))
        summaries = list(map(summarize, batch))
        tokens = list(map(_tokens, batch))
        analyses += map(_analysis, batch, findings, summaries, tokens)
    return analyses


def _tokens(tool: ToolContext) -> dict[str, int]:
    return tool_tokens(tool.definition) if tool.is_for_model else dict.fromkeys(TOKEN_COUNTERS, 0)


def _analysis(
    tool: ToolContext, findings: list[Finding], summary: ToolSummary, tokens: dict[str, int]
) -> ToolAnalysis:
    return ToolAnalysis(
        summary=summary,
        title=title_of(tool.tool.document),
        findings=findings,
        tally=Tally().adding(findings),
        says=tool.prose.says,
        waivers=waivers.in_effect(tool.notes),
        tokens=tokens,
        has_result_schema=tool.contract.schema is not None,
        typical_response=response_size.of_examples(tool.contract),
    )


class _LimitCheck(NamedTuple):
    """One run of a client's rule, for all the limits that have the same value."""

    rule: Rule
    value: Any
    is_only_for_model: bool
    # Each after its rank, which puts the limits of one rule together and the gravest first.
    limits: list[tuple[int, Limit]]


class _Checks(NamedTuple):
    scored: list[Rule]
    limited: list[_LimitCheck]


def toolset_findings(context: ToolsetContext) -> list[tuple[int | None, Finding]]:
    """Returns the findings of the rules that span tools, each after the position of its tool."""
    return _toolset_findings(context, _checks(True, context.settings.clients))


def client_findings(tools: Sequence[Tool], client: str) -> list[tuple[int | None, Finding]]:
    """Only what one client minds, which is far quicker than a report. Each after its position."""
    contexts = list(map(ToolContext, tools))
    toolset = ToolsetContext(ToolsetSettings(), list(map(summarize, contexts)))
    own, spanning = (_checks(spans, (client,))._replace(scored=[]) for spans in (False, True))
    by_tool = enumerate(_tool_findings(contexts, own))
    return _toolset_findings(toolset, spanning) + [(at, f) for at, found in by_tool for f in found]


def _tool_findings(tools: list[ToolContext], checks: _Checks) -> list[list[Finding]]:
    """Most rules are about what a model reads, so they are shown only the tools that it sees."""
    scored: dict[ToolContext, list[Finding]] = {tool: [] for tool in tools}
    hits: dict[ToolContext, list[tuple[_LimitCheck, Hit]]] = {tool: [] for tool in tools}
    for_model = [tool for tool in tools if tool.is_for_model]
    for rule in checks.scored:
        for tool in for_model if rule.is_only_for_model else tools:
            for hit in rule.check(tool):
                scored[tool].append(rule.finding(hit))
    for each in checks.limited:
        for tool in for_model if each.is_only_for_model else tools:
            for hit in each.rule.check(tool, each.value):
                hits[tool].append((each, hit))
    return [scored[tool] + [found for _, found in _merge_by_place(hits[tool])] for tool in tools]


def _toolset_findings(context: ToolsetContext, checks: _Checks) -> list[tuple[int | None, Finding]]:
    scored = [
        (hit.tool, rule.finding(hit))
        for rule in checks.scored
        for hit in _toolset_hits(rule, context, rule.is_only_for_model)
    ]
    hits = [
        (each, hit)
        for each in checks.limited
        for hit in _toolset_hits(each.rule, context, each.is_only_for_model, each.value)
    ]
    return scored + _merge_by_place(hits)


def _toolset_hits(
    rule: Rule, context: ToolsetContext, is_only_for_model: bool, *limit: object
) -> Iterable[Hit]:
    """Gives each hit its position among all the tools, whichever of them the rule is shown."""
    if not is_only_for_model or context.for_model is context:
        return rule.check(context, *limit)
    hits = list(rule.check(context.for_model, *limit))
    for hit in hits:
        hit.tool = None if hit.tool is None else context.model_positions[hit.tool]
    return hits


def _merge_by_place(hits: list[tuple[_LimitCheck, Hit]]) -> list[tuple[int | None, Finding]]:
    """Makes one finding for each rule and place, with the gravest limit of each client."""
    breaches = [(rank, each.rule, limit, hit) for each, hit in hits for rank, limit in each.limits]
    places: dict[tuple[Rule, int | None, str], dict[str, tuple[Limit, Hit]]] = defaultdict(dict)
    for _, rule, limit, hit in sorted(breaches, key=itemgetter(0)):
        places[rule, hit.tool, hit.pointer].setdefault(limit.client, (limit, hit))
    return [
        (tool, rule.client_finding(list(by_client.values())))
        for (rule, tool, _), by_client in places.items()
    ]


@cache
def _checks(spans_tools: bool, clients: tuple[str, ...]) -> _Checks:
    rules = [rule for rule in RULES.values() if rule.spans_tools == spans_tools]
    limits = ((rule, it) for rule in rules if not rule.axis for it in limits_for(rule.id, clients))
    limited: dict[tuple[Rule, Any, bool], list[tuple[int, Limit]]] = defaultdict(list)
    for rank, (rule, limit) in enumerate(limits):
        # The protocol's own limits hold for every tool. Other clients' are those of their models.
        is_only_for_model = rule.is_only_for_model and limit.client != "mcp"
        limited[rule, limit.value, is_only_for_model].append((rank, limit))
    return _Checks(
        [rule for rule in rules if rule.axis],
        [_LimitCheck(*key, ranked) for key, ranked in limited.items()],
    )
