"""Releases: a sealed revision under a version number, which never changes again."""

from dataclasses import dataclass

from sqlmodel import Session

from toolstudio.analysis.diff import semver
from toolstudio.analysis.diff.change import any_breaks
from toolstudio.db import reviews, revisions, toolsets
from toolstudio.db.tables.reviews import ReleaseRow
from toolstudio.design import limits
from toolstudio.design.toolset import Design
from toolstudio.design.validity import design_faults
from toolstudio.errors import BadInput, Conflict
from toolstudio.i18n.message import Message
from toolstudio.services.auth.access import Access
from toolstudio.services.idempotency import idempotent
from toolstudio.services.review.comparison import RevisionComparison, compare_in
from toolstudio.services.review.records import Release
from toolstudio.services.review.reviews import (
    NOTHING_NEW,
    ReviewStatus,
    require_draft_version,
    status_in,
)
from toolstudio.services.webhooks.deliveries import announce
from toolstudio.services.webhooks.events import Released


@dataclass(frozen=True)
class ReleaseCandidate:
    """The draft, as the next release."""

    status: ReviewStatus
    comparison: RevisionComparison
    # Faults of the design itself, which block a release whatever its reviewers say.
    faults: list[Message]

    @property
    def obstacles(self) -> list[Message]:
        return _unmet_requirements(self.status, self.comparison.new.report.score) + self.faults

    @property
    def version(self) -> str:
        last = self.status.last_release
        return semver.suggest_next(last.version if last else None, self.comparison.changes)

    @property
    def breaks_callers(self) -> bool:
        return self.status.last_release is not None and any_breaks(self.comparison.changes)


def candidate(access: Access) -> ReleaseCandidate:
    with access.database.reading() as session:
        status = status_in(session, toolsets.get(session, access.id))
        comparison = compare_in(session, access.id, status.released_revision, status.revision)
        return ReleaseCandidate(status, comparison, _faults(session, comparison))


def _unmet_requirements(status: ReviewStatus, score: float) -> list[Message]:
    if score >= status.toolset.min_score:
        return status.objections
    message = Message("The score of {score:.3f} is below the minimum of {least:g}.")
    return [
        *status.objections,
        message.with_values({"score": score, "least": status.toolset.min_score}),
    ]


@idempotent
def publish(
    access: Access, draft_version: str, version: str, notes: str, accepts_break: bool
) -> str:
    """`accepts_break` allows a breaking change under a version that does not announce one."""
    access.user.require_in_person()
    limits.check_json(notes)
    version = version.strip().removeprefix("v")
    # The slow checks come before the lock. The draft version shows that they still hold.
    examined = candidate(access)
    require_draft_version(examined.status.toolset, draft_version)
    score = examined.comparison.new.report.score
    lowest = examined.version if examined.breaks_callers and not accepts_break else None
    with access.drafting() as draft:
        require_draft_version(draft.toolset, draft_version)
        status = status_in(draft.session, draft.toolset)
        if status.revision == status.released_revision:
            raise Conflict(NOTHING_NEW)
        if in_the_way := _unmet_requirements(status, score) + examined.faults:
            raise Conflict(Message("This cannot be released yet:"), in_the_way)
        _require_higher(version, status.last_release)
        _require_announced_break(version, lowest)
        if review := reviews.find_open(draft.session, access.id):
            review.closed_on = status.revision
        reviews.add(
            draft.session,
            ReleaseRow(
                toolset_id=access.id,
                version=version,
                revision=draft.seal(),
                author_id=access.user.id,
                review_id=status.review.id if status.review else None,
                approvers=" ".join(each.user.name for each in status.reviewers if each.approves),
                score=score,
                notes=notes,
            ),
        )
        released = Released(text=notes, version=version, revision=status.revision)
        announce(draft.session, access, released)
    return version


def _faults(session: Session, comparison: RevisionComparison) -> list[Message]:
    if comparison.is_empty:
        return [NOTHING_NEW]
    design = revisions.design(session, comparison.new.id, comparison.new_number)
    return design_faults(design) if design.tools else [Message("There are no tools yet.")]


def _require_higher(version: str, last: Release | None) -> None:
    numbers = semver.parse(version)
    if last and numbers <= semver.parse(last.version):
        raise BadInput(Message("The version must be higher than `{last}`.", last=last.version))


def _require_announced_break(version: str, lowest: str | None) -> None:
    if lowest and semver.parse(version) < semver.parse(lowest):
        message = Message(
            "These changes may break callers, and `{version}` would not warn them. "
            "Use `{lowest}`, or tick the box to allow a lower version."
        )
        raise BadInput(message.with_values({"version": version, "lowest": lowest}))


def list_releases(access: Access) -> list[Release]:
    """The newest comes first."""
    with access.database.reading() as session:
        return [*map(Release.of, reviews.releases(session, access.id))]


def get(access: Access, version: str) -> Release:
    with access.database.reading() as session:
        return Release.of(reviews.release(session, access.id, version))


def previous_revision(access: Access, release: Release) -> int:
    """The revision of the release before this one, or 0 if this is the first."""
    return max(
        (r.revision for r in list_releases(access) if r.revision < release.revision), default=0
    )


def design(access: Access, version: str) -> Design:
    with access.database.reading() as session:
        row = reviews.release(session, access.id, version)
        released = revisions.design(session, access.id, row.revision)
    return Design(released.settings.with_listing({"version": row.version}), released.tools)
