"""Suggests which tools to merge with one."""

from collections.abc import Sequence

from toolstudio.analysis.text.words import words
from toolstudio.bulk.edit import BulkContext
from toolstudio.design.tool import Tool

_MOST_RELATED = 12


def related(context: BulkContext, tools: Sequence[Tool]) -> list[Tool]:
    """Returns the tools whose name differs from that of one of these in one word."""
    names = [set(words(tool.name)) for tool in tools]

    def is_related(other: set[str]) -> bool:
        return any(
            len(own - other) <= 1 >= len(other - own) and len(own & other) > 1 for own in names
        )

    return [it for it in context.design.tools if is_related(set(words(it.name)))][:_MOST_RELATED]


def likely_group(context: BulkContext, tool: Tool, rival: str) -> list[Tool]:
    """Returns it with its variants by a month or a year, or else with the rival of this name."""
    tools = context.design.tools
    summaries = [each.summary for each in context.analyse(tool, *tools)]
    own, *families = ((each.family, each.argument_keys) for each in summaries)
    variants = [each for each, family in zip(tools, families, strict=True) if family == own]
    if len(variants) > 1:
        return variants
    return [tool, *(each for each in tools if each.name == rival != tool.name)]
