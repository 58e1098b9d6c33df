"""The parts of the listing page that update as people type: the card, limits and checks."""

from collections.abc import Iterator

from toolstudio.analysis import listing_checks
from toolstudio.analysis.rubric.checks import checks_for
from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.options import AnalysisOptions
from toolstudio.analysis.rubric.rule import Finding
from toolstudio.analysis.rubric.spanning import SpanningFindings
from toolstudio.analysis.rubric.summary import ToolSummary, cache_by_summary
from toolstudio.analysis.rubric.tool_analysis import tool_findings
from toolstudio.analysis.rubric.toolset_context import ToolsetContext
from toolstudio.clients.client import Severity
from toolstudio.design.listing import MAX_LENGTHS
from toolstudio.i18n.message import Message
from toolstudio.services.toolsets.scoring import ScoredToolset


class ListingView:
    longest = MAX_LENGTHS

    def __init__(self, toolset: ScoredToolset) -> None:
        design, catalog = toolset.design, toolset.report.context.for_model
        refusals = list(_refusals_by_chatgpt(toolset))
        self.listing = design.settings.listing
        self.starters = listing_checks.routed_starters(catalog)
        self.disagreements = list(listing_checks.disagreements(catalog))
        self.requirements = listing_checks.chatgpt_requirements(design, refusals)

        self.name = self.listing["displayName"] or design.settings.name

    @property
    def met_count(self) -> int:
        return sum(not requirement.faults for requirement in self.requirements)


def _refusals_by_chatgpt(toolset: ScoredToolset) -> Iterator[Message]:
    """Whether or not it is among the toolset's own clients."""
    settings, tools = toolset.settings.replace(clients=["chatgpt"]), toolset.report.context.tools
    options = AnalysisOptions.of(settings)
    spanning = SpanningFindings(ToolsetContext(settings, tools)).by_position
    for position, tool in enumerate(tools):
        for finding in _own_refusals(tool, options) + _refusals(spanning.get(position, [])):
            yield Message(
                "{path}: {message}", path=tool.references.tool.name, message=finding.message
            )


@cache_by_summary
def _own_refusals(tool: ToolSummary, options: AnalysisOptions) -> list[Finding]:
    """Only these are kept, since a second analysis of each tool would double a toolset's memory."""
    limits = checks_for(False, options.clients)._replace(scored=[])
    [found] = tool_findings([ToolContext(tool.references.tool, options)], limits)
    return _refusals(found)


def _refusals(findings: list[Finding]) -> list[Finding]:
    return [it for it in findings if it.limits and it.limits[0].severity is Severity.ERROR]
