"""What follows typing on the listing's page: its card, its limits and its checks."""

from dataclasses import replace

from app.rubric import listing
from app.rubric.profile import Catalog
from app.rubric.rule import Severity
from app.services import toolsets
from app.services.access import Access
from app.services.analysis import scored_design
from app.spec.design import Header
from app.spec.listing import LONGEST, Listing
from app.spec.message import Message


class ListingView:
    longest = LONGEST

    def __init__(self, access: Access) -> None:
        design = toolsets.load(access)
        for_chatgpt = replace(
            design, header=Header(design.header.fields | {"clients": ["chatgpt"]})
        )
        report = scored_design(access.id, for_chatgpt).report
        catalog = Catalog(design.header, [analysis.profile for analysis in report.analyses])
        refusals = [
            Message("{path}: {message}", path=tool.name, message=finding.message)
            for position, tool in enumerate(design.tools)
            for finding in report.findings(position)
            if finding.limits and finding.severity is Severity.ERROR
        ]
        self.listing = Listing(design.header)
        self.starters = listing.routed_starters(catalog)
        self.disagreements = list(listing.disagreements(catalog))
        self.requirements = listing.chatgpt_requirements(design, refusals)
