"""What changed between two revisions, tool by tool."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from sqlmodel import Session

from toolstudio.analysis.diff.change import Change
from toolstudio.analysis.diff.designs import changes_between, pair_tools
from toolstudio.analysis.rubric.rule import Finding
from toolstudio.analysis.rubric.waivers import in_effect
from toolstudio.analysis.selection.wording_check import RoutedPrompt, won_and_lost
from toolstudio.db import revisions
from toolstudio.db.tools import tool_of
from toolstudio.design.edits import TOOLSET
from toolstudio.design.notes import Waiver
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.schema.json_values import JsonObject
from toolstudio.services.auth.access import Access
from toolstudio.services.toolsets.scoring import ScoredToolset, score_design, score_revision


@dataclass(frozen=True)
class ChangedPart:
    """One tool, or the toolset's own fields."""

    owner: str
    name: str
    changes: list[Change]
    # None on the side where the tool does not exist.
    old: JsonObject | None
    new: JsonObject | None


@dataclass(frozen=True)
class RevisionComparison:
    old_number: int
    new_number: int
    old: ScoredToolset
    new: ScoredToolset
    # Only the tools that differ.
    old_tools: dict[str, Tool]
    new_tools: dict[str, Tool]

    @cached_property
    def changes(self) -> list[Change]:
        old = Design(self.old.settings, list(self.old_tools.values()))
        return changes_between(old, Design(self.new.settings, list(self.new_tools.values())))

    @cached_property
    def parts(self) -> list[ChangedPart]:
        """The changed parts, the gravest first. Those that mean the same as before come last."""
        by_owner = defaultdict(list)
        for change in self.changes:
            by_owner[change.tool_id or TOOLSET].append(change)
        owners = [*by_owner, *self.new_tools]
        if self.old_number and self.old.settings != self.new.settings:
            owners.append(TOOLSET)
        return [self._part(owner, by_owner[owner]) for owner in dict.fromkeys(owners)]

    @cached_property
    def predecessors(self) -> dict[str, Tool]:
        """The old side of each new tool, as the changes pair them."""
        pairs, _, _ = pair_tools(list(self.old_tools.values()), list(self.new_tools.values()))
        return {new.id: old for old, new in pairs}

    def _part(self, owner: str, changes: list[Change]) -> ChangedPart:
        if owner == TOOLSET:
            return ChangedPart(
                owner, "", changes, self.old.settings.stored, self.new.settings.stored
            )
        new = self.new_tools.get(owner)
        old = self.predecessors.get(owner) if new else self.old_tools[owner]
        name = (new or self.old_tools[owner]).name
        return ChangedPart(
            owner, name, changes, old.document if old else None, new.document if new else None
        )

    @property
    def is_empty(self) -> bool:
        is_same = (self.old.settings, self.old.entries) == (self.new.settings, self.new.entries)
        return is_same and self.old_number > 0

    @property
    def is_reordered(self) -> bool:
        old, new = self.old.positions, self.new.positions
        return [id_ for id_ in old if id_ in new] != [id_ for id_ in new if id_ in old]

    @cached_property
    def new_findings(self) -> dict[str, list[Finding]]:
        """The new findings by owner. An edit to one tool can cause a finding on another."""
        found = {}
        for owner in (TOOLSET, *self.new.positions):
            known = {(f.rule.id, f.pointer) for f in _unwaived(self.old, owner)}
            fresh = [f for f in _unwaived(self.new, owner) if (f.rule.id, f.pointer) not in known]
            if fresh:
                found[owner] = sorted(fresh, key=lambda finding: finding.severity.rank)
        return found

    @property
    def prompts_won_and_lost(self) -> tuple[list[RoutedPrompt], list[RoutedPrompt]]:
        if not self.old.entries:
            return [], []
        formerly = {self.new_tools[id_].name: old.name for id_, old in self.predecessors.items()}
        return won_and_lost(
            self.old.search_index, self.new.wording_check, formerly, self.old.settings.prompts
        )

    @cached_property
    def new_waivers(self) -> list[tuple[str, Waiver]]:
        """Each new waiver with its tool's name, which is empty for a waiver on the toolset."""
        return [
            (name, waiver)
            for owner, name in [(TOOLSET, ""), *((t.id, t.name) for t in self.new_tools.values())]
            for waiver in _waivers(self.new, owner)
            if waiver not in _waivers(self.old, owner)
        ]


def _unwaived(toolset: ScoredToolset, owner: str) -> list[Finding]:
    if owner == TOOLSET:
        return [scored.finding for scored in toolset.report.scored_findings if not scored.waiver]
    return toolset.report.unwaived(toolset.positions[owner]) if owner in toolset.positions else []


def _waivers(toolset: ScoredToolset, owner: str) -> tuple[Waiver, ...]:
    if owner == TOOLSET:
        return in_effect(toolset.settings)
    position = toolset.positions.get(owner)
    return () if position is None else toolset.report.analyses[position].waivers


def compare(access: Access, old_number: int, new_number: int) -> RevisionComparison:
    with access.database.reading() as session:
        return compare_in(session, access.id, old_number, new_number)


def compare_in(
    session: Session, toolset_id: str, old_number: int, new_number: int
) -> RevisionComparison:
    old, new = (score_revision(session, toolset_id, n) for n in (old_number, new_number))
    unchanged = {*old.entries} & {*new.entries}

    def differing(side: ScoredToolset, number: int) -> dict[str, Tool]:
        ids = [entry.id for entry in side.entries if entry not in unchanged]
        return {
            row.id: tool_of(row) for row in revisions.versions(session, toolset_id, number, ids)
        }

    return RevisionComparison(
        old_number, new_number, old, new, differing(old, old_number), differing(new, new_number)
    )


def compare_designs(toolset_id: str, old: Design, new: Design) -> RevisionComparison:
    """For a preview, whose sides are numbered 1 and 2 because they are not revisions."""
    before, after = score_design(toolset_id, old), score_design(toolset_id, new)
    unchanged = {entry.id for entry in {*before.entries} & {*after.entries}}
    differing = ({t.id: t for t in side.tools if t.id not in unchanged} for side in (old, new))
    return RevisionComparison(1, 2, before, after, *differing)
