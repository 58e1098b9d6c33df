"""The parts of the listing page that update as people type: the card, limits and checks."""

from toolstudio.analysis import listing_checks
from toolstudio.clients.client import Severity
from toolstudio.design.listing import MAX_LENGTHS
from toolstudio.design.toolset import for_clients
from toolstudio.i18n.message import Message
from toolstudio.services.auth.access import Access
from toolstudio.services.toolsets import toolsets
from toolstudio.services.toolsets.scoring import score_design


class ListingView:
    longest = MAX_LENGTHS

    def __init__(self, access: Access) -> None:
        design = toolsets.load(access)
        for_chatgpt = for_clients(design, ["chatgpt"])
        report = score_design(access.id, for_chatgpt).report
        catalog = report.context.for_model
        refusals = [
            Message("{path}: {message}", path=tool.name, message=finding.message)
            for position, tool in enumerate(design.tools)
            for finding in report.findings(position)
            if finding.limits and finding.limits[0].severity is Severity.ERROR
        ]
        self.listing = design.settings.listing
        self.starters = listing_checks.routed_starters(catalog)
        self.disagreements = list(listing_checks.disagreements(catalog))
        self.requirements = listing_checks.chatgpt_requirements(design, refusals)

        self.name = self.listing["displayName"] or design.settings.name

    @property
    def met_count(self) -> int:
        return sum(not requirement.faults for requirement in self.requirements)
