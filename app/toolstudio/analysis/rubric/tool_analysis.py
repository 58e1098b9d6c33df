"""Runs the rules. A tool's analysis depends only on it and its setting, so it can be kept."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain

from toolstudio.analysis import response_size
from toolstudio.analysis.rubric import waivers
from toolstudio.analysis.rubric.context import AnalysisOptions, ToolContext
from toolstudio.analysis.rubric.description import Says
from toolstudio.analysis.rubric.rule import Finding, Hit, Rule
from toolstudio.analysis.rubric.rules import RULES
from toolstudio.analysis.rubric.scoring import Shares, Tally
from toolstudio.analysis.rubric.summary import ToolsetContext, ToolSummary, summarize
from toolstudio.clients.client import Limit
from toolstudio.clients.registry import TOKEN_COUNTERS, limits_for, tool_tokens
from toolstudio.design.anchors import title_of
from toolstudio.design.notes import Waiver
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool


@dataclass(frozen=True, slots=True)
class ToolAnalysis:
    summary: ToolSummary
    title: str
    findings: list[Finding]
    # These two count all its findings, waived or not.
    tally: Tally
    earned: Shares
    says: Says
    waivers: tuple[Waiver, ...]
    tokens: dict[str, int]
    has_result_schema: bool
    typical_response: int | None


def analyse_tool(tool: Tool, options: AnalysisOptions) -> ToolAnalysis:
    context = ToolContext(tool, options)
    findings = [finding for _, finding in run_rules(context, options.clients)]
    tally = Tally().adding(findings)
    return ToolAnalysis(
        summary=summarize(context),
        title=title_of(tool.document),
        findings=findings,
        tally=tally,
        earned=tally.earned(),
        says=context.prose.says,
        waivers=waivers.in_effect(tool.notes),
        tokens=tool_tokens(tool.definition)
        if tool.is_for_model
        else dict.fromkeys(TOKEN_COUNTERS, 0),
        has_result_schema=context.contract.schema is not None,
        typical_response=response_size.of_examples(context.contract),
    )


def run_rules(
    context: ToolContext | ToolsetContext, clients: tuple[str, ...]
) -> Iterator[tuple[int | None, Finding]]:
    """Each finding, after the position of its tool if the context is a toolset."""
    scored, _ = _rules_for(isinstance(context, ToolsetContext), clients)
    for rule in scored:
        for hit in _hits(rule, context):
            yield hit.tool, rule.finding(hit)
    yield from _run_client_rules(context, clients)


def _hits(rule: Rule, context: ToolContext | ToolsetContext, *limit: object) -> Iterable[Hit]:
    """Most rules are about what a model reads, so they are shown only the tools that it sees."""
    if not rule.is_only_for_model:
        return rule.check(context, *limit)
    if isinstance(context, ToolContext):
        return rule.check(context, *limit) if context.is_for_model else ()
    hits = list(rule.check(context.for_model, *limit))
    for hit in hits:
        hit.tool = None if hit.tool is None else context.model_positions[hit.tool]
    return hits


def client_findings(tools: Sequence[Tool], client: str) -> Iterator[tuple[int | None, Finding]]:
    """Only what one client minds, which is far quicker than a report. Each after its position."""
    summaries, own = [], []
    for position, tool in enumerate(tools):
        context = ToolContext(tool)
        summaries.append(summarize(context))
        own += [(position, finding) for _, finding in _run_client_rules(context, (client,))]
    return chain(_run_client_rules(ToolsetContext(ToolsetSettings(), summaries), (client,)), own)


def _run_client_rules(
    context: ToolContext | ToolsetContext, clients: tuple[str, ...]
) -> Iterator[tuple[int | None, Finding]]:
    _, limited = _rules_for(isinstance(context, ToolsetContext), clients)
    for rule, limits in limited:
        for (tool, _), breaches in _breaches(rule, context, limits).items():
            yield tool, rule.client_finding(list(breaches.values()))


@cache
def _rules_for(
    spans_tools: bool, clients: tuple[str, ...]
) -> tuple[list[Rule], list[tuple[Rule, list[Limit]]]]:
    rules = [rule for rule in RULES.values() if rule.spans_tools == spans_tools]
    limited = [(rule, limits_for(rule.id, clients)) for rule in rules if rule.axis is None]
    return [rule for rule in rules if rule.axis], [pair for pair in limited if pair[1]]


def _breaches(
    rule: Rule, context: ToolContext | ToolsetContext, limits: list[Limit]
) -> dict[tuple[int | None, str], dict[str, tuple[Limit, Hit]]]:
    """For each tool and pointer, the gravest limit of each client that it breaks."""
    hits: dict[tuple[object, bool], list[Hit]] = {}
    places: dict[tuple[int | None, str], dict[str, tuple[Limit, Hit]]] = {}
    for limit in limits:
        # The protocol's own limits hold for every tool. Other clients' are those of their models.
        is_protocol = limit.client == "mcp"
        if (key := (limit.value, is_protocol)) not in hits:
            check = rule.check if is_protocol else partial(_hits, rule)
            hits[key] = list(check(context, limit.value))
        for hit in hits[key]:
            places.setdefault((hit.tool, hit.pointer), {}).setdefault(limit.client, (limit, hit))
    return places
