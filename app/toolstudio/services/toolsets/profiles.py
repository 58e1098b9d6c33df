"""A stored toolset's profiles, each scored as a toolset of its own."""

from threading import Condition

from cachetools import LRUCache, cached

from toolstudio.services.auth.access import Access
from toolstudio.services.toolsets import toolsets
from toolstudio.services.toolsets.scoring import ScoredToolset, score_design


@cached(
    LRUCache(32),
    key=lambda access, name: (access.id, access.toolset.draft_version, name),
    condition=Condition(),
)
def open_profile(access: Access, name: str) -> ScoredToolset:
    return score_design(access.id, toolsets.load(access, profile=name))
