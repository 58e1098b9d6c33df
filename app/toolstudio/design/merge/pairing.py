"""Finds which of the studio's tools each tool of a file is, even if one side renamed it."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from toolstudio.design.tool import Tool
from toolstudio.schema.json_values import as_object, canonical


@dataclass(frozen=True)
class Candidate:
    """A tool that the studio has, or that it left out of an earlier import."""

    # Whether `base` was stored by an import from the file's source, and is not just a stand-in.
    is_from_source: bool
    base: Tool | None
    ours: Tool | None

    @property
    def id(self) -> str:
        return next(tool.id for tool in (self.ours, self.base) if tool)

    @property
    def imported(self) -> Tool | None:
        return self.base if self.is_from_source else None


def _name(tool: Tool) -> str:
    return tool.name


def all_but_name(tool: Tool) -> str:
    return canonical(as_object(tool.definition) | {"name": ""})


_Step = tuple[Callable[[Candidate], Tool | None], Callable[[Tool], Hashable]]
# Each step says which version of a candidate to look at, and what must agree. The surest is first.
_BY_NAME: list[_Step] = [
    (lambda it: it.ours, lambda tool: (tool.id, tool.name)),
    (lambda it: it.imported, _name),
    (lambda it: it.ours, _name),
    (lambda it: it.ours, lambda tool: tool.id),
    (lambda it: it.base, _name),
]
_BY_CONTENT: list[_Step] = [
    (lambda it: it.base, lambda tool: tool.notes.operation),
    (lambda it: it.base, all_but_name),
    (lambda it: it.imported, lambda tool: tool.description),
]


def pair_with_candidates(theirs: list[Tool], candidates: list[Candidate]) -> dict[str, Candidate]:
    """Returns the candidate of each tool of the file that has one, by that tool's id."""
    pairs: dict[str, Candidate] = {}
    for step in (*_BY_NAME, *_BY_CONTENT):
        version, key = step
        taken = {each.id for each in pairs.values()}
        waiting: dict[Hashable, tuple[list[Tool], list[Candidate]]] = defaultdict(lambda: ([], []))
        for tool in (tool for tool in theirs if tool.id not in pairs):
            waiting[key(tool)][0].append(tool)
        for candidate in candidates if waiting else ():
            if candidate.id not in taken and (known := version(candidate)):
                waiting[key(known)][1].append(candidate)
        for value, (tools, alike) in waiting.items():
            # Content that several tools share does not show which of them is which.
            if step in _BY_NAME or (value and len(tools) == len(alike) == 1):
                pairs |= {tool.id: found for tool, found in zip(tools, alike, strict=False)}
    return pairs
