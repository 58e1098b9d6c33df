"""Lists a toolset's revisions, charts their score, and brings one back."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from threading import Lock

from cachetools import LRUCache, cached
from sqlmodel import Session

from toolstudio.db import import_bases, reviews, revisions, tools, toolsets
from toolstudio.db.draft import Draft
from toolstudio.design.edits import edit_between
from toolstudio.design.naming import unused_name
from toolstudio.errors import NotFound
from toolstudio.i18n.message import Message
from toolstudio.services.auth.access import Access
from toolstudio.services.auth.records import User
from toolstudio.services.idempotency import idempotent
from toolstudio.services.toolsets import editing, unparsed
from toolstudio.services.toolsets.references import note_missing_tools
from toolstudio.services.toolsets.scoring import score_revision
from toolstudio.services.toolsets.tools import new_names, undelete

PAGE_SIZE = 30
_MOST_POINTS = 40


@dataclass(frozen=True)
class Revision:
    number: int
    restored_from: int | None
    changed_tool_list: bool
    changed_settings: bool
    authors: list[User]
    at: datetime
    tool_names: list[str]
    # Its version, if it was released.
    release: str | None


def latest(access: Access) -> int:
    with access.database.reading() as session:
        return revisions.latest(session, access.id).number


def listed(access: Access, last: int) -> list[Revision]:
    """Returns one page of revisions, from number `last` back."""
    span = access.id, last - PAGE_SIZE + 1, last
    contributions, names = defaultdict(list), defaultdict(list)
    with access.database.reading() as session:
        released = {row.revision: row.version for row in reviews.releases(session, access.id)}
        for contribution in revisions.contributions(session, *span):
            contributions[contribution.revision].append(contribution)
        for number, name in revisions.changed_tool_names(session, *span):
            names[number].append(name)
        return [
            Revision(
                row.number,
                restored_from=row.restored_from,
                changed_tool_list=row.tool_ids is not None,
                changed_settings=row.header is not None,
                authors=[User.of(each.author) for each in contributions[row.number]],
                at=max((each.at for each in contributions[row.number]), default=row.started_at),
                tool_names=sorted(names[row.number]),
                release=released.get(row.number),
            )
            for row in revisions.between(session, *span)
        ]


@dataclass(frozen=True)
class TrendPoint:
    number: int
    at: datetime
    score: float
    tokens: dict[str, int]


def trend(access: Access) -> list[TrendPoint]:
    """Evenly spaced revisions, so that a long history costs no more than a short one.

    All are scored by today's rules, so a step in the line is a change in the design.
    """
    with access.database.reading() as session:
        last = revisions.latest(session, access.id).number
        numbers = range(1, last, last // _MOST_POINTS + 1)
        points = [_point(session, access.id, number, "") for number in numbers]
        return [
            *points,
            _point(session, access.id, last, toolsets.get(session, access.id).draft_version),
        ]


@cached(LRUCache(5_000), key=lambda _, *which: which, lock=Lock())
def _point(session: Session, toolset_id: str, number: int, draft_version: str) -> TrendPoint:
    """`draft_version` is only part of the cache's key, since the latest revision can change."""
    report = score_revision(session, toolset_id, number).report
    at = revisions.get(session, toolset_id, number).started_at
    return TrendPoint(number, at, report.score, report.tokens)


@dataclass(frozen=True)
class Restored:
    # The revision that the restore made, or None if the draft was already like that.
    revision: int | None
    # The name that a tool got because its own was taken, by its own.
    new_names: dict[str, str]


@idempotent
def restore(access: Access, number: int, tool_id: str | None = None) -> Restored:
    """Brings back the whole toolset, or one tool, as revision `number` had it."""
    with access.drafting() as draft:
        before = draft.seal()
        new_names = (
            _restore_tool(draft, number, tool_id) if tool_id else _restore_all(draft, number)
        )
        if draft.seal() == before:
            return Restored(None, new_names)
        draft.revision.restored_from = number
        return Restored(draft.revision.number, new_names)


def _restore_all(draft: Draft, number: int) -> dict[str, str]:
    draft.replace_design(revisions.design(draft.session, draft.toolset.id, number))
    import_bases.restore(draft.session, draft.toolset.id, number, draft.seal())
    # Unfinished JSON began from a definition that is no longer there.
    for row in tools.rows(draft.session, draft.toolset.id):
        if unparsed.read(row):
            unparsed.write(draft, row.id, {})
    return {}


def _restore_tool(draft: Draft, number: int, tool_id: str) -> dict[str, str]:
    session, toolset_id = draft.session, draft.toolset.id
    if all(entry.id != tool_id for entry in revisions.entries(session, toolset_id, number)):
        raise NotFound(Message("Revision {number} does not have that tool.", number=number))
    [version] = map(tools.tool_of, revisions.versions(session, toolset_id, number, [tool_id]))
    taken = {entry.name for entry in draft.entries() if entry.id != tool_id}
    is_taken = bool(version.name) and version.name in taken
    tool = version.as_another(unused_name(version.name, taken)) if is_taken else version
    undelete(draft, [tool_id])
    editing.save_alone(draft, tool_id, lambda now: edit_between(now, tool.document, ""))
    # Its old text may mention tools that have since been renamed or removed.
    note_missing_tools(draft, revisions.design(session, toolset_id, number).tools)
    return new_names([version], [tool])
