"""Each tool's analysis, kept in memory by the digest of the tool."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from toolstudio.analysis.rubric.options import AnalysisOptions
from toolstudio.analysis.rubric.tool_analysis import ToolAnalysis, analyse_tools
from toolstudio.design.limits import MAX_TOOLS
from toolstudio.design.serialized import serialize_tool
from toolstudio.design.tool import Tool


@dataclass(slots=True)
class _CacheEntry:
    analysis: ToolAnalysis | None = None


# Enough for two versions of the largest toolset, which a preview compares.
@lru_cache(maxsize=2 * MAX_TOOLS)
def _cache_entry(digest: str, options: str) -> _CacheEntry:
    """A new entry is empty, so that all the tools that are missing can be read in one query."""
    return _CacheEntry()


def analyse_cached(tools: Sequence[Tool], options: AnalysisOptions) -> list[ToolAnalysis]:
    digests = [serialize_tool(tool).digest for tool in tools]
    return analyses_by_digest(digests, options, lambda positions: [tools[at] for at in positions])


def analyses_by_digest(
    digests: list[str], options: AnalysisOptions, load: Callable[[list[int]], list[Tool]]
) -> list[ToolAnalysis]:
    """`load` gets the positions of the tools that are not in the cache."""
    # Text keeps its hash, which matters over a thousand look-ups.
    key = repr(options)
    entries = [_cache_entry(digest, key) for digest in digests]
    if missing := [at for at, entry in enumerate(entries) if entry.analysis is None]:
        for at, analysis in zip(missing, analyse_tools(load(missing), options), strict=True):
            entries[at].analysis = analysis
    return [entry.analysis for entry in entries if entry.analysis]
