"""Lists a toolset's revisions, charts their score, and brings one back."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from threading import Lock

from cachetools import LRUCache, cached
from sqlmodel import Session

from toolstudio.db import reviews, revisions, toolsets
from toolstudio.db.draft import Draft
from toolstudio.db.tools import tool_of
from toolstudio.design.edits import edit_between
from toolstudio.errors import NotFound
from toolstudio.i18n.message import Message
from toolstudio.services.auth.access import Access
from toolstudio.services.toolsets import editing
from toolstudio.services.toolsets.scoring import score_revision

PAGE_SIZE = 30
_MOST_POINTS = 40


@dataclass(frozen=True)
class Revision:
    number: int
    restored_from: int | None
    changed_tool_list: bool
    changed_settings: bool
    authors: list[str]
    at: datetime
    tool_names: list[str]
    # Its version, if it was released.
    release: str | None


def latest(access: Access) -> int:
    with access.database.reading() as session:
        return revisions.latest(session, access.id).number


def listed(access: Access, last: int) -> list[Revision]:
    """A page of them, from number `last` back."""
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
                authors=[each.author.name for each in contributions[row.number]],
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
    """Only the latest revision can still change, and so needs a `stamp`."""
    report = score_revision(session, toolset_id, number).report
    at = revisions.get(session, toolset_id, number).started_at
    return TrendPoint(number, at, report.score, report.tokens)


def restore(access: Access, number: int, tool_id: str | None = None) -> int | None:
    """The whole toolset, or one tool. Returns the new revision, unless nothing was different."""
    with access.drafting() as draft:
        before = draft.seal()
        if tool_id:
            _restore_tool(draft, number, tool_id)
        else:
            draft.replace_design(revisions.design(draft.session, access.id, number))
        if draft.seal() == before:
            return None
        draft.revision.restored_from = number
        return draft.revision.number


def _restore_tool(draft: Draft, number: int, tool_id: str) -> None:
    session, toolset_id = draft.session, draft.toolset.id
    if all(entry.id != tool_id for entry in revisions.entries(session, toolset_id, number)):
        raise NotFound(Message("Revision {number} does not have that tool.", number=number))
    [version] = revisions.versions(session, toolset_id, number, [tool_id])
    draft.set_deleted([tool_id], False)
    editing.save(draft, tool_id, lambda now: edit_between(now, tool_of(version).document, ""))
