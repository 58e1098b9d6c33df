"""Runs the rules on a tool. The result depends only on it and its setting, so it can be kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from toolstudio.analysis import response_size
from toolstudio.analysis.rubric import waivers
from toolstudio.analysis.rubric.checks import (
    Checks,
    LimitCheck,
    checks_for,
    description_checks,
    in_rule_order,
    merge_by_place,
)
from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.description import Says
from toolstudio.analysis.rubric.options import AnalysisOptions
from toolstudio.analysis.rubric.rule import Finding, Hit
from toolstudio.analysis.rubric.scoring import Tally
from toolstudio.analysis.rubric.summary import ToolSummary, summarize
from toolstudio.analysis.rubric.tool_shape import shape_text
from toolstudio.clients.registry import TOKEN_COUNTERS, tool_tokens
from toolstudio.design.anchors import title_of
from toolstudio.design.notes import Waiver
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
    batches = (tools[start : start + _BATCH] for start in range(0, len(tools), _BATCH))
    contexts = ([ToolContext(tool, options) for tool in batch] for batch in batches)
    return [analysis for batch in contexts for analysis in _analyse_batch(batch, options)]


def _analyse_batch(batch: list[ToolContext], options: AnalysisOptions) -> list[ToolAnalysis]:
    """Each step is taken for all of the tools, which keeps its code in the processor's cache."""
    findings = tool_findings(batch, checks_for(False, options.clients))
    summaries, tokens = list(map(summarize, batch)), list(map(_tokens, batch))
    return list(map(_analysis, batch, findings, summaries, tokens))


class EditedTool(NamedTuple):
    """It is too large to keep for every tool, but makes the next edit of this one quicker."""

    context: ToolContext
    analysis: ToolAnalysis
    shape_text: str


def analyse_edit(tool: Tool, options: AnalysisOptions, earlier: EditedTool | None) -> EditedTool:
    """`earlier` was analysed with the same options. It changes no result."""
    shape = shape_text(tool)
    if earlier is None or earlier.shape_text != shape:
        context = ToolContext(tool, options)
        return EditedTool(context, _analyse_batch([context], options)[0], shape)
    context = earlier.context.with_description_of(tool)
    [found] = tool_findings([context], description_checks(options.clients))
    found += [it for it in earlier.analysis.findings if it.rule.reads_only_the_shape]
    analysis = _analysis(context, in_rule_order(found), summarize(context), _tokens(context))
    return EditedTool(context, analysis, shape)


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


def tool_findings(tools: list[ToolContext], checks: Checks) -> list[list[Finding]]:
    """Most rules are about what a model reads, so they are shown only the tools that it sees."""
    scored: dict[ToolContext, list[Finding]] = {tool: [] for tool in tools}
    hits: dict[ToolContext, list[tuple[LimitCheck, Hit]]] = {tool: [] for tool in tools}
    for_model = [tool for tool in tools if tool.is_for_model]
    for rule in checks.scored:
        for tool in for_model if rule.is_only_for_model else tools:
            for hit in rule.check(tool):
                scored[tool].append(rule.finding(hit))
    for each in checks.limited:
        for tool in for_model if each.is_only_for_model else tools:
            for hit in each.rule.check(tool, each.value):
                hits[tool].append((each, hit))
    return [scored[tool] + [found for _, found in merge_by_place(hits[tool])] for tool in tools]
