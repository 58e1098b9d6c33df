"""Links to the pages of a long list."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, NamedTuple
from urllib.parse import urlencode

from fastapi import Depends, Query

# The number of items that come before the page.
Skip = Annotated[int, Query(ge=0)]


class PageLink(NamedTuple):
    url: str
    is_current: bool


def page_links(count: int, size: int, skip: int, query: Mapping[str, int]) -> list[PageLink]:
    """Each link keeps `query`. A list that fits on one page gets no links."""
    starts = range(0, count, size) if count > size else ()
    return [PageLink(f"?{urlencode({**query, 'skip': start})}", start == skip) for start in starts]


@dataclass(frozen=True)
class RowQuery:
    """Which page to show: the one with the row for the pointer `at`, or else the one at `skip`."""

    skip: int = 0
    at: str = ""


async def _row_query(skip: Skip = 0, at: str = "") -> RowQuery:
    return RowQuery(skip, at)


WantedRows = Annotated[RowQuery, Depends(_row_query)]
