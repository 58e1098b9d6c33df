"""Releases: a sealed revision under a version number, which never changes again."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import Session

from app.changes import versions
from app.services.access import Access
from app.services.analysis import scored_revision
from app.services.comparison import Comparison, compare_in
from app.services.reviews import NOTHING_NEW, Standing, require_seen, standing_in
from app.spec import limits
from app.spec.design import Design, Header
from app.spec.errors import BadInput, Conflict
from app.spec.message import Message
from app.spec.validity import obstacles
from app.store import reviews, revisions, toolsets
from app.store.tables.reviews import DecisionRow, ReleaseRow


@dataclass(frozen=True)
class Candidate:
    """The draft, as the next release."""

    standing: Standing
    comparison: Comparison
    # All that is in the way.
    obstacles: list[Message]

    @property
    def version(self) -> str:
        last = self.standing.last_release
        return versions.suggested(last.version if last else None, self.comparison.changes)


def candidate(access: Access) -> Candidate:
    with access.database.reading() as session:
        now = standing_in(session, toolsets.get(session, access.id))
        comparison = compare_in(session, access.id, now.released_revision, now.revision)
        faults = _faults(revisions.design(session, access.id, now.revision))
    return Candidate(now, comparison, _unmet(now, comparison.new.report.score) + faults)


def _unmet(now: Standing, score: float) -> list[Message]:
    if now.revision == now.released_revision:
        return [NOTHING_NEW]
    if score >= now.toolset.min_score:
        return now.objections
    message = Message("The score of {score:.3f} is below the minimum of {least:g}.")
    return [*now.objections, message.filled({"score": score, "least": now.toolset.min_score})]


def publish(access: Access, stamp: str, version: str, notes: str) -> str:
    limits.check_json(notes)
    version = version.strip().removeprefix("v")
    # The slow checks come before the lock. The stamp shows that they still hold inside it.
    score, faults = _examine(access, stamp)
    with access.drafting() as draft:
        require_seen(draft.toolset, stamp)
        now = standing_in(draft.session, draft.toolset)
        if in_the_way := _unmet(now, score) + faults:
            raise Conflict(Message("This cannot be released yet:"), in_the_way)
        _require_higher(version, now.last_release)
        if now.review:
            now.review.closed_on = now.revision
        draft.session.add(
            ReleaseRow(
                toolset_id=access.id,
                version=version,
                revision=draft.seal(),
                author_id=access.user.id,
                review_id=now.review.id if now.review else None,
                score=score,
                notes=notes,
            )
        )
    return version


def _examine(access: Access, stamp: str) -> tuple[float, list[Message]]:
    with access.database.reading() as session:
        require_seen(toolsets.get(session, access.id), stamp)
        number = revisions.latest(session, access.id).number
        score = scored_revision(session, access.id, number).report.score
        return score, _faults(revisions.design(session, access.id, number))


def _faults(design: Design) -> list[Message]:
    return obstacles(design) if design.tools else [Message("There are no tools yet.")]


def _require_higher(version: str, last: ReleaseRow | None) -> None:
    numbers = versions.numbers(version)
    if last and numbers <= versions.numbers(last.version):
        raise BadInput(Message("The version must be higher than `{last}`.", last=last.version))


def listed(access: Access) -> Sequence[ReleaseRow]:
    with access.database.reading() as session:
        return reviews.releases(session, access.id)


@dataclass(frozen=True)
class Release:
    row: ReleaseRow
    # The revision of the release before it, or 0.
    previous: int
    approvers: list[str]


def get(access: Access, version: str) -> Release:
    with access.database.reading() as session:
        row = reviews.release(session, access.id, version)
        earlier = [r.revision for r in reviews.releases(session, access.id)]
        previous = max((number for number in earlier if number < row.revision), default=0)
        return Release(row, previous, _approvers(session, row))


def _approvers(session: Session, release: ReleaseRow) -> list[str]:
    decisions = reviews.decisions(session, release.review_id) if release.review_id else []
    latest: dict[str, DecisionRow] = {decision.reviewer_id: decision for decision in decisions}
    return [
        d.reviewer.name for d in latest.values() if d.approves and d.revision == release.revision
    ]


def design(access: Access, version: str) -> Design:
    with access.database.reading() as session:
        row = reviews.release(session, access.id, version)
        released = revisions.design(session, access.id, row.revision)
    return Design(Header(released.header.fields | {"version": row.version}), released.tools)
