"""A stored toolset's savings, which are kept for as long as its draft does not change."""

from threading import Condition

from cachetools import LRUCache, cached

from toolstudio.bulk.savings.ranking import SavingsRanking
from toolstudio.services.auth.access import Access
from toolstudio.services.toolsets import toolsets
from toolstudio.services.toolsets.scoring import score_design


@cached(
    LRUCache(4),
    key=lambda access, vendor: (access.id, access.toolset.draft_version, vendor),
    condition=Condition(),
)
def open_savings(access: Access, vendor: str) -> SavingsRanking:
    design = toolsets.load(access)
    report = score_design(access.id, design).report
    return SavingsRanking(design, report, vendor)
