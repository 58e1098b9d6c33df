"""Spares a tool that was merged from several, since a change to one of them is not one to all."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from toolstudio.design.bindings.server_tool import target_of
from toolstudio.design.merge.designs import Arrival
from toolstudio.design.merge.pairing import Candidate
from toolstudio.design.merge.values import is_equal
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.i18n.message import Message

_CHANGED = Message("`{name}` changed in the file. It is part of `{tool}`, so change that by hand.")


def sparing_combined(arrival: Arrival) -> Arrival:
    if arrival.ours and arrival.ours.notes.draft_binding.cases:
        return arrival._replace(theirs=arrival.base or arrival.ours)
    return arrival


def changed_parts(
    draft: Design, theirs: list[Tool], pairs: Mapping[str, Candidate]
) -> Iterator[Message]:
    wholes = {target: tool.name for tool in draft.tools for target in _targets_of_cases(tool)}
    for tool in (tool for tool in theirs if tool.id in pairs):
        base = pairs[tool.id].base
        if base and target_of(base) in wholes and not is_equal(base.document, tool.document):
            yield _CHANGED.with_values({"name": tool.name, "tool": wholes[target_of(base)]})


def _targets_of_cases(tool: Tool) -> Iterator[str]:
    binding = tool.notes.draft_binding
    for case in binding.targets if binding.cases else ():
        yield target_of(replace(tool, notes=tool.notes.replace(binding=case.stored)))
