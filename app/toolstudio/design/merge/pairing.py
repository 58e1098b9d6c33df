"""Finds which of the studio's tools each tool of a file is, even if one side renamed it."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from toolstudio.design.bindings.server_tool import renamed_at_server, target_of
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


def _name_and_text(tool: Tool) -> Hashable:
    return (tool.name, tool.description) if tool.description else ""


def all_but_name(tool: Tool) -> str:
    return canonical(as_object(tool.definition) | {"name": ""})


_Step = tuple[Callable[[Candidate], Tool | None], Callable[[Tool], Hashable]]
# Each step says which version of a candidate to look at, and what must agree. The surest is first.
_BY_NAME: list[_Step] = [
    (lambda it: it.ours, lambda tool: (tool.id, tool.name)),
    (lambda it: it.ours and it.imported, _name_and_text),
    (lambda it: it.imported and it.ours, _name_and_text),
    (lambda it: it.ours and it.imported, _name),
    # A tool that was restored, copied or moved here still knows what it calls.
    (lambda it: None if it.imported else it.ours, target_of),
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
    pairs = _renamed_on_both_sides(theirs, candidates)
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
            is_clear = step in _BY_NAME or len(tools) == len(alike) == 1
            if is_clear and (value or key is _name):
                pairs |= {tool.id: found for tool, found in zip(tools, alike, strict=False)}
    return pairs


def _renamed_on_both_sides(theirs: list[Tool], candidates: list[Candidate]) -> dict[str, Candidate]:
    """The new name of one of these may be the old name of another."""
    old_names = {it.ours.name: it.imported.name for it in candidates if it.ours and it.imported}
    known = {it.ours.name: it for it in candidates if it.ours and it.imported}
    listed = {tool.name: tool for tool in theirs}
    # If the file's tool had that name already, it is one that the studio left out.
    left_out = {it.imported.name for it in candidates if it.imported and not it.ours}
    names = renamed_at_server(old_names, listed.keys() - left_out)
    return {listed[name].id: known[name] for name in names}
