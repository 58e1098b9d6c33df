"""Finds the tools whose whole job another tool does too, and removes them.

No schema proves what a tool does. So two things must agree: the wider tool takes every call of the
narrower one, and its name, with the value of its switch if it has one, says the same job.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from toolstudio.analysis.diff.schemas import schema_changes
from toolstudio.analysis.rubric.rules.count import SWITCHES
from toolstudio.analysis.text.names import verb_of
from toolstudio.analysis.text.words import words
from toolstudio.bulk.following import with_prose_updated
from toolstudio.design import apps
from toolstudio.design.bindings.pinning import input_schema, own_arguments
from toolstudio.design.notes import FormerName
from toolstudio.design.prompts import Prompt
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design, for_model
from toolstudio.runtime.served_notes import result_schema
from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json, JsonObject, as_list, as_object, as_text
from toolstudio.schema.shape import flatten
from toolstudio.schema.walk import required_names

# Without an enum, a switch's description lists its values, as in `- 'add' - adds one`.
_LISTED_VALUE = re.compile(r"^\s*[-*] ['\"`](\w+)['\"`]", re.MULTILINE)
# In the name of a tool with a switch, these stand for whichever job the switch picks.
_UMBRELLAS = frozenset({"read", "write", "manage", "tool", "action", "actions", "operations"})


class Covered(NamedTuple):
    tool: Tool
    by: Tool
    # The argument that picks this job in the wider tool, with its value. It may be empty.
    switch: JsonObject


@dataclass(frozen=True, eq=False)
class _Job:
    """One thing that a tool can be asked to do."""

    tool: Tool
    switch: JsonObject

    @cached_property
    def subject(self) -> list[str]:
        """The words of the tool's name that another tool's must have too, in this order."""
        name = words(self.tool.name)
        return [word for word in name if word not in _UMBRELLAS] if self.switch else name

    @cached_property
    def words(self) -> set[str]:
        return {*self.subject, *words(" ".join(self.switch.values()))}

    @cached_property
    def schema(self) -> JsonObject:
        schema, fields = input_schema(self.tool), own_arguments(self.tool)
        return schema | {
            "properties": {name: it for name, it in fields.items() if name not in self.switch},
            "required": sorted(required_names(schema) - self.switch.keys()),
        }


def find_covered(design: Design) -> list[Covered]:
    """A tool that covers another is never listed itself, so any of these can go together."""
    counts = Counter(tool.name for tool in design.tools)
    tools = [tool for tool in for_model(design).tools if tool.name and counts[tool.name] == 1]
    rarity = Counter(word for tool in tools for word in {*words(tool.name)})
    jobs_by_word = defaultdict(list)
    for job in (job for tool in tools for job in _jobs(tool) if job.subject):
        jobs_by_word[min(job.words, key=lambda word: (rarity[word], word))].append(job)
    profiles = [{*profile.tools} for profile in design.settings.profiles]
    found: dict[str, Covered] = {}
    needed: set[str] = set()
    widest_first = sorted(tools, key=lambda tool: -len(own_arguments(tool)))
    # Of two that cover each other, the first stays.
    for tool in reversed(widest_first):
        name = words(tool.name)
        jobs = (job for word in dict.fromkeys(name) for job in jobs_by_word[word])
        for job in jobs if tool.id not in needed else ():
            if job.tool is tool or job.tool.id in found or not _covers(job, tool, name):
                continue
            # To give a profile the wider tool would let its agent do more than it was meant to.
            if all(job.tool.name in each for each in profiles if tool.name in each):
                found[tool.id] = Covered(tool, job.tool, job.switch)
                needed.add(job.tool.id)
                break
    return [found[tool.id] for tool in tools if tool.id in found]


def _jobs(tool: Tool) -> Iterator[_Job]:
    yield _Job(tool, {})
    for name, field in own_arguments(tool).items():
        if name in SWITCHES:
            flat = flatten(input_schema(tool), as_object(field))
            listed = _LISTED_VALUE.findall(as_text(flat.get("description")))
            values = as_list(flat.get("enum", listed))
            yield from (_Job(tool, {name: value}) for value in values if isinstance(value, str))


def _covers(job: _Job, tool: Tool, name: list[str]) -> bool:
    return _says_the_job(job, tool, name) and _is_alike(job.tool, tool) and _takes_calls(job, tool)


def _says_the_job(job: _Job, tool: Tool, name: list[str]) -> bool:
    """The name may add only which of the job's optional arguments it is about."""
    if not (job.words <= {*name} and verb_of(name) in job.words):
        return False
    # The order tells `csv_to_json` from `json_to_csv`.
    remaining = iter(name)
    if not all(word in remaining for word in job.subject):
        return False
    optional = own_arguments(tool).keys() - required_names(job.schema)
    return {*name} - job.words <= {*words(" ".join(optional))}


def _is_alike(wide: Tool, narrow: Tool) -> bool:
    """Whether they have the same effects, callers, target and result. An app's page is its own."""

    def traits(tool: Tool) -> tuple[Json, ...]:
        binding = tool.notes.draft_binding
        return (
            pointers.find(tool.definition, "/annotations/readOnlyHint") is True,
            tool.notes.callers,
            tool.notes.operation,
            binding.all_pins,
            result_schema(tool.definition, tool.notes)[0],
        )

    return traits(wide) == traits(narrow) and not apps.ui_address(narrow.definition)


def _takes_calls(job: _Job, tool: Tool) -> bool:
    ours, theirs = own_arguments(tool), job.schema["properties"]
    if not ours.keys() <= theirs.keys():
        return False
    # A caller sends only the arguments that the narrower tool declares.
    sent = input_schema(tool) | {"additionalProperties": False}
    return not any(change.impact.breaks for change in schema_changes(sent, job.schema, "input"))


def without_covered(design: Design, covered: Sequence[Covered]) -> Design:
    """Test questions, and prose that names a removed tool, move to the tool that covers it."""
    by_name, former = {each.tool.name: each for each in covered}, defaultdict(list)
    for each in covered:
        former[each.by.id].append(FormerName.of(each.tool.name))
    new_names = {name: each.by.name for name, each in by_name.items()}

    def moved(prompt: Prompt) -> Prompt:
        if (found := by_name.get(prompt.expect or "")) and found.switch:
            prompt = prompt.with_arguments(found.switch | (prompt.arguments or {}))
        return prompt.with_tools_renamed(new_names)

    settings = design.settings.with_prompts(list(map(moved, design.settings.prompts)))
    settings = settings.with_profiles([it.without_tools(by_name) for it in settings.profiles])
    tools = [tool for tool in design.tools if tool.name not in by_name]
    return with_prose_updated(Design(settings, tools), former)
