"""Runs the rules. A tool's analysis depends only on it and its setting, so it can be kept."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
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
from toolstudio.clients.registry import limits_for, tool_tokens
from toolstudio.design.notes import Waiver
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool


@dataclass(frozen=True, slots=True)
class ToolAnalysis:
    summary: ToolSummary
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
        findings=findings,
        tally=tally,
        earned=tally.earned(),
        says=context.prose.says,
        waivers=waivers.in_effect(tool.notes),
        tokens=tool_tokens(tool.definition),
        has_result_schema=context.contract.schema is not None,
        typical_response=response_size.of_examples(context.contract),
    )


def run_rules(
    context: ToolContext | ToolsetContext, clients: tuple[str, ...]
) -> Iterator[tuple[int | None, Finding]]:
    """Each finding, after the position of its tool if the context is a toolset."""
    scored, _ = _rules_for(isinstance(context, ToolsetContext), clients)
    for rule in scored:
        for hit in rule.check(context):
            yield hit.tool, rule.finding(hit)
    yield from _run_client_rules(context, clients)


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
    hits: dict[object, list[Hit]] = {}
    places: dict[tuple[int | None, str], dict[str, tuple[Limit, Hit]]] = {}
    for limit in limits:
        if limit.value not in hits:
            hits[limit.value] = list(rule.check(context, limit.value))
        for hit in hits[limit.value]:
            places.setdefault((hit.tool, hit.pointer), {}).setdefault(limit.client, (limit, hit))
    return places
