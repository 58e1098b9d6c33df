"""Importing into a toolset that exists: seeing what would change, and then changing it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from sqlmodel import Session

from toolstudio.db import import_bases, revisions, toolsets
from toolstudio.design import limits
from toolstudio.design.merge.conflicts import Decisions, FieldConflict
from toolstudio.design.merge.designs import IncomingDesign, MergedDesign, merge_design
from toolstudio.design.serialized import ImportBase
from toolstudio.design.toolset import Design
from toolstudio.errors import Conflict, NotFound
from toolstudio.formats import design_file
from toolstudio.formats.conversion import Imported
from toolstudio.formats.merge_import import ImportHistory, line_up
from toolstudio.i18n.message import Message, Translate
from toolstudio.schema.json_values import compact
from toolstudio.services.auth.access import Access
from toolstudio.services.idempotency import idempotent
from toolstudio.services.review.comparison import RevisionComparison, compare_designs
from toolstudio.services.review.reviews import require_draft_version
from toolstudio.services.toolsets.references import note_missing_tools


class UnsettledConflicts(Conflict):
    def __init__(self, conflicts: list[FieldConflict]) -> None:
        message = Message("The studio and the file changed the same fields. Choose what to keep.")
        super().__init__(message)
        self.conflicts = conflicts


@dataclass(frozen=True)
class ImportRequest:
    imported: Imported
    # Whether to take a tool, by its position. Otherwise it is, unless left out or deleted before.
    wanted: Mapping[int, bool] = field(default_factory=dict)
    deletes_missing: bool = False
    decisions: Decisions = field(default_factory=Decisions)


@dataclass(frozen=True)
class ImportOutcome:
    """Tools are given by their names."""

    added: list[str]
    changed: list[str]
    deleted: list[str]
    # Those that the source no longer lists, and that were kept.
    missing: list[str]
    # Those of the file that stay out of the toolset.
    left_out: list[str]
    changed_settings: bool
    notices: list[str]


@dataclass(frozen=True)
class ImportPreview:
    toolset_id: str
    draft_version: str
    old: Design
    source_id: str
    incoming: IncomingDesign
    decisions: Decisions
    deletes_missing: bool
    merged: MergedDesign

    @property
    def missing(self) -> list[str]:
        """The names of the tools that the file's source no longer lists."""
        return [each.ours.name for each in self.incoming.missing if each.ours]

    @property
    def guesses(self) -> list[str]:
        """The ids of the guessed renames. Those that were overruled stay, to be restored."""
        return sorted({each.id for each in self.merged.guessed_renames} | self.decisions.overruled)

    def outcome(self, translate: Translate) -> ImportOutcome:
        """Raises `UnsettledConflicts` if there is none yet."""
        # A choice that is misspelt would otherwise lose to whoever wins the other conflicts.
        if unknown := sorted(
            self.decisions.winners.keys() - {it.id for it in self.merged.conflicts}
        ):
            raise NotFound(Message("There is no conflict `{conflict}`.", conflict=unknown[0]))
        if self.merged.unsettled:
            raise UnsettledConflicts(self.merged.unsettled)
        old, new = ({t.id: t for t in side.tools} for side in (self.old, self.merged.design))
        arrivals = self.incoming.arrivals
        guesses = [each.notice for each in self.merged.guessed_renames]
        return ImportOutcome(
            added=[tool.name for tool in new.values() if tool.id not in old],
            changed=[tool.name for tool in new.values() if old.get(tool.id, tool) != tool],
            deleted=[tool.name for tool in old.values() if tool.id not in new],
            missing=[new[each.id].name for each in self.incoming.missing if each.id in new],
            left_out=[each.listed.name for each in arrivals if each.listed.id not in new],
            changed_settings=self.old.settings != self.merged.design.settings,
            notices=list(map(translate, guesses + self.merged.notices)),
        )

    @cached_property
    def comparison(self) -> RevisionComparison:
        return compare_designs(self.toolset_id, self.old, self.merged.design)


def preview(access: Access, request: ImportRequest) -> ImportPreview:
    with access.database.reading() as session:
        return _merge(session, access.id, request)


def dry_run(access: Access, request: ImportRequest, translate: Translate) -> ImportOutcome:
    with access.database.reading() as session:
        _require_guessed(session, access.id, request)
        return _merge(session, access.id, request).outcome(translate)


@idempotent
def apply(
    access: Access, request: ImportRequest, translate: Translate, seen: str | None = None
) -> ImportOutcome:
    """As a revision of its own. `seen` is the version of the draft that a person previewed."""
    with access.drafting() as draft:
        if seen is None:
            _require_guessed(draft.session, access.id, request)
        else:
            require_draft_version(draft.toolset, seen)
        made = _merge(draft.session, access.id, request)
        outcome = made.outcome(translate)
        draft.seal()
        draft.replace_design(made.merged.design)
        if outcome.deleted:
            note_missing_tools(draft, [t for t in made.old.tools if t.name in outcome.deleted])
        document = compact(design_file.to_document(made.incoming.next_base))
        base = ImportBase(made.source_id, request.imported.source.label, document)
        import_bases.put(draft.session, access.id, draft.seal(), base)
        return outcome


def _require_guessed(session: Session, toolset_id: str, request: ImportRequest) -> None:
    """A rename that is overruled under a misspelt name would otherwise be made after all."""
    if overruled := request.decisions.overruled:
        guesses = _merge(session, toolset_id, replace(request, decisions=Decisions())).guesses
        if unknown := sorted(overruled - {*guesses}):
            raise NotFound(Message("The studio guesses no rename `{guess}`.", guess=unknown[0]))


def _merge(session: Session, toolset_id: str, request: ImportRequest) -> ImportPreview:
    number = revisions.latest(session, toolset_id).number
    old = revisions.design(session, toolset_id, number)
    stored = import_bases.latest(session, toolset_id, request.imported.source.label)
    history = ImportHistory(
        {source: design_file.to_design(json.loads(text)) for source, text in stored.items()},
        revisions.first_design(session, toolset_id, [tool.id for tool in old.tools]),
    )
    source_id, incoming = line_up(
        old, history, request.imported, request.wanted, request.decisions.overruled
    )
    merged = merge_design(old, incoming, request.decisions, request.deletes_missing)
    limits.check_tool_count(len(merged.design.tools))
    limits.check_prompt_count(len(merged.design.settings.prompts))
    draft_version = toolsets.get(session, toolset_id).draft_version
    return ImportPreview(
        toolset_id,
        draft_version,
        old,
        source_id,
        incoming,
        request.decisions,
        request.deletes_missing,
        merged,
    )
