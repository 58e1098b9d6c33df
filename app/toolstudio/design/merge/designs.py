"""Merges a file's design into the draft."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from toolstudio.design.merge.conflicts import Decisions, FieldConflict, GuessedRename, Side
from toolstudio.design.merge.pairing import Candidate
from toolstudio.design.merge.settings import following, merge_settings
from toolstudio.design.merge.tools import MergedTool, merge_tool, without_field
from toolstudio.design.merge.values import Versions
from toolstudio.design.naming import unused_name
from toolstudio.design.notes import FormerName
from toolstudio.design.references.mentions import mentioned_tools
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.i18n.message import Message


class Arrival(NamedTuple):
    """One tool of the file. Each version has the id that it has, or will get, in the studio."""

    # As the file lists it, which is what the next import is compared with.
    listed: Tool
    # The same, with the details that the file's format could not hold.
    theirs: Tool
    base: Tool | None
    ours: Tool | None
    is_taken: bool


@dataclass(frozen=True)
class IncomingDesign:
    arrivals: list[Arrival]
    # The tools of the file's source that it no longer lists.
    missing: list[Candidate]
    settings: ToolsetSettings
    # None if the file is from a source that is new to the toolset.
    base_settings: ToolsetSettings | None
    # For each further tool of the studio that calls the same thing as one that is taken.
    copies: list[Arrival]
    # The file's changes that cannot arrive by themselves.
    notices: list[Message]

    @property
    def next_base(self) -> Design:
        """A tool that is not taken keeps its base, so that its changes can arrive another time."""
        seen = [it.listed for it in self.arrivals if it.is_taken or not it.ours]
        passed_over = [it for it in self.arrivals if it.ours and not it.is_taken]
        return Design(self.taken_settings, seen + self.bases(passed_over))

    def bases(self, arrivals: list[Arrival]) -> list[Tool]:
        """Returns the bases of these tools, and of the missing ones."""
        found = [it.base for it in arrivals] + [it.base for it in self.missing]
        return [tool for tool in found if tool]

    @property
    def taken_settings(self) -> ToolsetSettings:
        """The test questions of a tool that is not taken neither arrive nor go."""
        skipped = [it for it in self.arrivals if not it.is_taken]
        in_file = {it.listed.name for it in skipped}
        in_base = {tool.name for tool in self.bases(skipped)}
        taken = [each for each in self.settings.prompts if each.expect not in in_file]
        texts, before = {each.text for each in taken}, self.base_settings or ToolsetSettings()
        kept = [
            each for each in before.prompts if each.expect in in_base and each.text not in texts
        ]
        return self.settings.with_prompts(taken + kept)


@dataclass(frozen=True)
class MergedDesign:
    design: Design
    conflicts: list[FieldConflict]
    guessed_renames: list[GuessedRename]
    # What else was chosen on the way.
    notices: list[Message]

    @property
    def unsettled(self) -> list[FieldConflict]:
        return [conflict for conflict in self.conflicts if conflict.winner is None]


def merge_design(
    draft: Design, incoming: IncomingDesign, decisions: Decisions, deletes_missing: bool
) -> MergedDesign:
    conflicts: list[FieldConflict] = []
    notices = list(incoming.notices)
    gone = {each.id for each in incoming.missing} if deletes_missing else set()
    taken = (each for each in incoming.arrivals + incoming.copies if each.is_taken)
    arrived = [_merge_arrival(each, decisions, conflicts, notices) for each in taken]
    tools = {tool.id: tool for tool in draft.tools if tool.id not in gone}
    tools = _with_unused_names(draft, tools | {it.tool.id: it.tool for it in arrived}, notices)
    # Another source's name and instructions are not news about ours.
    deciding = Decisions(otherwise=Side.STUDIO) if incoming.base_settings is None else decisions
    settle = deciding.settling("", [] if incoming.base_settings is None else conflicts)
    versions = _settings_versions(draft, incoming, _without_lookalikes(tools, arrived))
    merged = Design(merge_settings(versions, settle), list(tools.values()))
    guesses = [guess for each in arrived for guess in each.guessed_renames]
    return MergedDesign(_with_former_names(merged, draft), conflicts, guesses, notices)


def _merge_arrival(
    arrival: Arrival, decisions: Decisions, conflicts: list[FieldConflict], notices: list[Message]
) -> MergedTool:
    _, theirs, base, ours, _ = arrival
    if ours is None:
        return MergedTool(theirs)
    settle = decisions.settling(ours.name, conflicts)
    merged = merge_tool(base, ours, theirs, settle, decisions.overruled)
    if base and theirs.name not in (ours.name, base.name):
        merged.guessed_renames.insert(0, GuessedRename(ours.name, theirs.name))
    if merged.unused_sources:
        unused = Message("`{tool}` keeps its shaped result, without the file's new `{fields}`.")
        fields = ", ".join(merged.unused_sources)
        notices.append(unused.with_values({"tool": ours.name, "fields": fields}))
    return merged


def _without_lookalikes(tools: dict[str, Tool], arrived: list[MergedTool]) -> dict[str, Tool]:
    """Questions and profiles would otherwise follow the very guess that was overruled."""
    left = dict(tools)
    for each in arrived:
        for pointer in each.lookalikes:
            left[each.tool.id] = without_field(pointer, left[each.tool.id])
    return left


def _with_unused_names(
    draft: Design, tools: dict[str, Tool], notices: list[Message]
) -> dict[str, Tool]:
    """A tool that keeps its name has the first right to it."""
    settled = {t.id for t in draft.tools if t.id in tools and tools[t.id].name == t.name}
    taken, named = {tools[tool_id].name for tool_id in settled}, dict(tools)
    for tool in (tool for tool in tools.values() if tool.id not in settled and tool.name):
        if (name := unused_name(tool.name, taken)) != tool.name:
            named[tool.id] = tool.as_another(name)
            message = Message("`{old}` is in use, so the file's tool is named `{new}`.")
            notices.append(message.with_values({"old": tool.name, "new": name}))
        taken.add(name)
    return named


def _settings_versions(
    draft: Design, incoming: IncomingDesign, merged: dict[str, Tool]
) -> Versions:
    """In all three, the test questions name tools and arguments as the merged design does."""

    def updated(settings: ToolsetSettings, tools: list[Tool]) -> ToolsetSettings:
        return following(settings, [(old, merged[old.id]) for old in tools if old.id in merged])

    return Versions(
        updated(incoming.base_settings or ToolsetSettings(), incoming.bases(incoming.arrivals)),
        updated(draft.settings, draft.tools),
        updated(incoming.taken_settings, incoming.next_base.tools),
    )


def _with_former_names(merged: Design, draft: Design) -> Design:
    """Remembers the names that prose still mentions, so that it can be updated in one step."""
    before = {tool.id: tool.name for tool in draft.tools}
    given_up = {*before.values()} - {tool.name for tool in merged.tools}
    mentioned = mentioned_tools(merged, sorted(given_up))

    def noted(tool: Tool) -> Tool:
        if before.get(tool.id) not in mentioned:
            return tool
        former = [*tool.notes.former_names, FormerName.of(before[tool.id])]
        return replace(tool, notes=tool.notes.with_former_names(former))

    return Design(merged.settings, list(map(noted, merged.tools)))
