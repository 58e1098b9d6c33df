"""A stored toolset's savings, which are kept for as long as its draft does not change."""

from threading import Condition

from cachetools import LRUCache, cached

from toolstudio.bulk.savings.ranking import SavingsRanking
from toolstudio.services.auth.access import Access
from toolstudio.services.toolsets.scoring import open_toolset


@cached(
    LRUCache(4),
    key=lambda access, vendor: (access.id, access.toolset.draft_version, vendor),
    condition=Condition(),
)
def open_savings(access: Access, vendor: str) -> SavingsRanking:
    toolset = open_toolset(access)
    return SavingsRanking(toolset.design, toolset.report, vendor)
