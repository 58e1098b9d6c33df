"""Finds the copies of a linked argument or error that have got out of step."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from toolstudio.design.links.uses import APART, Use, by_wording
from toolstudio.design.references.dangling import ToolReferences


class Link(NamedTuple):
    id: str
    # How many uses it has, and one that is worded as most of them are.
    size: int
    usual: Use


class Stray(NamedTuple):
    # The position of its tool.
    position: int
    use: Use
    link: Link


class LinkIndex:
    def __init__(self, tools: Sequence[ToolReferences]) -> None:
        self._tools = tools

    @cached_property
    def links(self) -> dict[str, Link]:
        """By id, the largest first. One use alone, as in a tool from elsewhere, is no link."""
        members = defaultdict(list)
        for tool in self._tools:
            for use in tool.linked_uses:
                members[use.link or APART].append(use)
        found = (Link(id_, len(uses), by_wording(uses)[0][0]) for id_, uses in members.items())
        return {it.id: it for it in sorted(found, key=lambda it: -it.size) if it.size > 1}

    def link_of(self, use: Use) -> Link | None:
        return self.links.get(use.link or APART)

    def differing(self) -> Iterator[Stray]:
        """Yields the linked uses that are not worded as most of their link is."""
        for position, tool in enumerate(self._tools if self.links else ()):
            for use in tool.linked_uses:
                if (link := self.link_of(use)) and use.signature != link.usual.signature:
                    yield Stray(position, use, link)

    def unlinked(self) -> Iterator[Stray]:
        """Yields the uses that have a link's name and kind, and that nobody has kept apart."""
        candidates = defaultdict(list)
        for link in self.links.values():
            candidates[link.usual.identity].append(link)
        for position, tool in enumerate(self._tools if candidates else ()):
            for use in tool.uses:
                if use.link != APART and use.link not in self.links and use.identity in candidates:
                    links = candidates[use.identity]
                    alike = (it for it in links if it.usual.signature == use.signature)
                    yield Stray(position, use, next(alike, links[0]))
