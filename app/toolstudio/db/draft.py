"""The only way to change a toolset's design, so that nothing changes without a revision."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from functools import cached_property

from sqlmodel import Session

from toolstudio.db import reviews, revisions, threads, tools, toolsets
from toolstudio.db.enums import ReviewEvent
from toolstudio.db.tables.columns import now
from toolstudio.db.tables.history import RevisionRow
from toolstudio.db.tables.reviews import ReviewNoticeRow
from toolstudio.db.tools import StoredTool
from toolstudio.db.toolsets import ToolsetSnapshot
from toolstudio.design.references.moves import Moves
from toolstudio.design.serialized import SerializedTool, serialize_tool
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.schema.json_values import compact

# A revision ends when its author pauses, or when it has grown this old.
PAUSE, LONGEST = timedelta(minutes=5), timedelta(minutes=30)
# People who type at the same time share a revision, rather than start one at each keystroke.
TOGETHER = timedelta(seconds=20)


class Draft:
    """One person's changes to one toolset, within one transaction."""

    def __init__(self, session: Session, toolset: ToolsetSnapshot, author_id: str) -> None:
        self.session, self.toolset, self.author_id = session, toolset, author_id
        self._last_saved_id: str | None = None

    @classmethod
    def create(cls, session: Session, settings: ToolsetSettings, author_id: str) -> "Draft":
        draft = cls(session, toolsets.add(session, settings, author_id), author_id)
        first = RevisionRow(
            toolset_id=draft.toolset.id, number=1, header=draft.toolset.header, tool_ids=""
        )
        draft._revision_number = draft._start(first)
        return draft

    @property
    def settings(self) -> ToolsetSettings:
        return toolsets.settings_of(self.toolset)

    def design(self) -> Design:
        rows = tools.rows(self.session, self.toolset.id)
        return Design(self.settings, list(map(tools.tool_of, rows)))

    def entries(self) -> list[tools.ToolEntry]:
        return tools.entries(self.session, self.toolset.id)

    def row(self, tool_id: str, *, deleted: bool = False) -> StoredTool:
        return tools.get(self.session, self.toolset.id, tool_id, deleted=deleted)

    def save_settings(self, settings: ToolsetSettings) -> None:
        if (text := compact(settings.stored)) != self.toolset.header:
            self.revision.header = text
            toolsets.change(self.session, self.toolset.id, header=text)
            self.toolset = self.toolset._replace(header=text)

    def save_tool(self, row: StoredTool, tool: Tool, moves: Moves | None = None) -> None:
        """Comments follow their fields. Without `moves`, the two versions are compared."""
        if (new := serialize_tool(tool)).digest != row.digest:
            self._move_threads(row, tool, moves)
            self._replace_tools([new])
            self._last_saved_id = new.id

    def keep_unparsed(self, tool_id: str, text: str | None, started_from: str | None) -> None:
        """It is no part of the design, so it makes no revision."""
        fields = {"unparsed": text, "unparsed_base": started_from}
        tools.change(self.session, self.toolset.id, {tool_id: fields})

    def append(self, new: Sequence[SerializedTool]) -> None:
        if new:
            tools.append(self.session, self.toolset.id, new)
            self._keep_versions(new)
            self._keep_order()

    def set_deleted(self, ids: Iterable[str], deleted: bool) -> None:
        rows = [self.row(tool_id, deleted=True) for tool_id in ids]
        if changing := [row for row in rows if bool(row.deleted_at) != deleted]:
            fields = {"deleted_at": now() if deleted else None}
            tools.change(self.session, self.toolset.id, {row.id: fields for row in changing})
            tools.check_room(self.session, self.toolset.id, 0)
            self._keep_order()

    def arrange(self, ids: list[str]) -> None:
        if ids != [entry.id for entry in self.entries()]:
            tools.arrange(self.session, self.toolset.id, ids)
            self._keep_order()

    def replace_design(self, design: Design) -> None:
        """Tools are matched by id. Those that `design` lacks are deleted."""
        ids, living = [tool.id for tool in design.tools], {entry.id for entry in self.entries()}
        deleted = {entry.id for entry in tools.deleted_entries(self.session, self.toolset.id)}
        self.set_deleted(living - {*ids}, True)
        self.set_deleted(deleted & {*ids}, False)
        rows = {row.id: row for row in tools.rows(self.session, self.toolset.id)}
        discussed = {thread.owner for thread in threads.of_toolset(self.session, self.toolset.id)}
        for tool in (tool for tool in design.tools if tool.id in rows and tool.id in discussed):
            self._move_threads(rows[tool.id], tool)
        new = list(map(serialize_tool, design.tools))
        if changed := [it for it in new if it.id in rows and it.digest != rows[it.id].digest]:
            self._replace_tools(changed)
        self.append([tool for tool in new if tool.id not in rows])
        self.arrange(ids)
        self.save_settings(design.settings)

    def seal(self) -> int:
        """The next change will start a new revision. Returns the number of this one."""
        latest = revisions.latest(self.session, self.toolset.id)
        latest.is_sealed = True
        return latest.number

    def close_review_if_reverted(self) -> None:
        """A proposal with nothing left to release must not hold up the next, unrelated edit."""
        if not self._may_be_as_released():
            return
        review = reviews.find_open(self.session, self.toolset.id)
        if review and reviews.is_draft_released(self.session, self.toolset):
            review.closed_on = self.seal()
            notice = ReviewNoticeRow(
                user_id=review.proposer_id,
                review_id=review.id,
                event=ReviewEvent.REVERTED,
                sender_id=self.author_id,
                text=review.summary,
            )
            reviews.put_notice(self.session, notice)

    def _may_be_as_released(self) -> bool:
        """Looks only at the tool just saved, since comparing them all would slow down typing."""
        released = reviews.last_released_revision(self.session, self.toolset.id)
        if released is None:
            return False
        if self._last_saved_id is None:
            return True
        row = self.row(self._last_saved_id, deleted=True)
        digest = revisions.digest_in(self.session, self.toolset.id, row.id, released)
        return bool(row.deleted_at) or row.digest == digest

    @cached_property
    def revision(self) -> RevisionRow:
        return revisions.get(self.session, self.toolset.id, self._revision_number)

    @cached_property
    def _revision_number(self) -> int:
        """Where the changes go. Asking for it is what marks the draft as changed."""
        latest = revisions.head(self.session, self.toolset.id)
        mine = revisions.last_contribution(self.session, self.toolset.id, self.author_id)
        version = toolsets.start_draft_version(self.session, self.toolset.id)
        self.toolset = self.toolset._replace(draft_version=version)
        if mine is None or not _continues(latest, mine):
            return self._start(RevisionRow(toolset_id=self.toolset.id, number=latest.number + 1))
        revisions.contribute(self.session, self.toolset.id, self.author_id, latest.number, now())
        return latest.number

    def _start(self, revision: RevisionRow) -> int:
        self.session.add(revision)
        revisions.contribute(self.session, self.toolset.id, self.author_id, revision.number, now())
        return revision.number

    def _move_threads(self, row: StoredTool, tool: Tool, moves: Moves | None = None) -> None:
        for thread in threads.on_fields_of(self.session, self.toolset.id, row.id):
            moves = moves or Moves(tools.tool_of(row).document, tool.document)
            thread.pointer = moves.follow(thread.pointer)

    def _replace_tools(self, changed: Sequence[SerializedTool]) -> None:
        for tool in changed:
            tools.replace(self.session, self.toolset.id, tool)
        self._keep_versions(changed)

    def _keep_versions(self, changed: Sequence[SerializedTool]) -> None:
        ids = [tool.id for tool in changed]
        revisions.keep_versions(self.session, self.toolset.id, self._revision_number, ids)

    def _keep_order(self) -> None:
        self.revision.tool_ids = " ".join(entry.id for entry in self.entries())


def _continues(latest: revisions.Head, mine: revisions.LastContribution) -> bool:
    if latest.is_sealed or now() - latest.started_at > LONGEST:
        return False
    return now() - mine.at < (PAUSE if mine.revision == latest.number else TOGETHER)
