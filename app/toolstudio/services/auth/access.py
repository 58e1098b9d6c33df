"""Who may do what to a toolset. Services take an `Access`, which only `admit` creates."""

from collections.abc import Iterator, Sized
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from sqlmodel import Session

from toolstudio.db import toolsets
from toolstudio.db.database import Database
from toolstudio.db.draft import Draft
from toolstudio.db.enums import Role, TokenScope
from toolstudio.db.toolsets import Membership, ToolsetSnapshot
from toolstudio.design.settings import ToolsetSettings
from toolstudio.errors import Forbidden, NotFound
from toolstudio.i18n.message import Message
from toolstudio.services.auth.records import User

ROLE_LABELS = {
    Role.OWNER: Message("Owner"),
    Role.EDITOR: Message("Editor"),
    Role.REVIEWER: Message("Reviewer"),
}
_RANKS = list(Role)
_REFUSALS = {
    Role.EDITOR: Message("Only this toolset's editors and owners can do that."),
    Role.OWNER: Message("Only this toolset's owners can do that."),
}


def approvals_needed(toolset: ToolsetSnapshot, audience: Sized) -> int:
    """One by default, and never more than the audience can give."""
    wanted = 1 if toolset.approvals_needed is None else toolset.approvals_needed
    return min(wanted, most_approvals(audience))


def most_approvals(audience: Sized) -> int:
    """Everyone who can see a toolset may approve, except whoever proposes."""
    return len(audience) - 1


@dataclass(frozen=True)
class Access:
    database: Database
    user: User
    # The toolset as it was when access was granted.
    toolset: ToolsetSnapshot
    role: Role

    @property
    def id(self) -> str:
        return self.toolset.id

    @cached_property
    def settings(self) -> ToolsetSettings:
        return toolsets.settings_of(self.toolset)

    @property
    def may_edit(self) -> bool:
        return self.role != Role.REVIEWER and self.user.limits.allows(TokenScope.EDIT)

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER

    def require(self, role: Role) -> None:
        _require(self.user, self.role, role)

    def recheck(
        self, session: Session, role: Role = Role.REVIEWER, *, deleted: bool = False
    ) -> ToolsetSnapshot:
        """A write calls this under its lock, since a role may be taken away while it waits."""
        found = toolsets.membership(session, self.id, self.user.id)
        return admit(self.database, self.user, found, role, deleted=deleted).toolset

    @contextmanager
    def writing(self, role: Role = Role.REVIEWER, *, deleted: bool = False) -> Iterator[Session]:
        """For what belongs to the toolset but is no part of its design, such as a comment."""
        with self.database.writing(self.id) as session:
            self.recheck(session, role, deleted=deleted)
            yield session

    def draft_in(self, session: Session) -> Draft:
        return Draft(session, self.recheck(session, Role.EDITOR), self.user.id)

    @contextmanager
    def drafting(self) -> Iterator[Draft]:
        with self.database.writing(self.id) as session:
            draft = self.draft_in(session)
            yield draft
            draft.close_review_if_reverted()


def grant(database: Database, user: User, toolset_id: str, role: Role) -> Access:
    with database.reading() as session:
        found = toolsets.membership(session, toolset_id, user.id)
    return admit(database, user, found, role)


def admit(
    database: Database, user: User, found: Membership | None, role: Role, *, deleted: bool = False
) -> Access:
    """Checks that the user has at least `role`. A non-member gets NotFound, even an admin."""
    is_there = found and (deleted or not found.toolset.deleted_at)
    if not (found and is_there and user.limits.opens(found.toolset.id)):
        raise NotFound(toolsets.NO_SUCH_TOOLSET)
    _require(user, found.role, role)
    return Access(database, user, *found)


def _require(user: User, actual: Role, needed: Role) -> None:
    if _RANKS.index(actual) < _RANKS.index(needed):
        raise Forbidden(_REFUSALS[needed])
    if needed != Role.REVIEWER:
        user.limits.require(TokenScope.EDIT)
