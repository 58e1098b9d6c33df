"""Who may do what to a toolset. Services take an `Access`, which only `grant` creates."""

from collections.abc import Iterator, Sized
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from sqlmodel import Session

from toolstudio.db import toolsets
from toolstudio.db.database import Database
from toolstudio.db.draft import Draft
from toolstudio.db.enums import Role, TokenScope
from toolstudio.db.toolsets import ToolsetSnapshot
from toolstudio.design.settings import ToolsetSettings
from toolstudio.errors import Forbidden, NotFound
from toolstudio.i18n.message import Message
from toolstudio.services.auth.records import User

ROLE_LABELS = {
    Role.OWNER: Message("Owner"),
    Role.EDITOR: Message("Editor"),
    Role.REVIEWER: Message("Reviewer"),
}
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
        toolset, actual_role = _find(session, self.user, self.id, deleted)
        _require(self.user, actual_role, role)
        return toolset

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


def grant(
    database: Database, user: User, toolset_id: str, role: Role, *, deleted: bool = False
) -> Access:
    """Checks that the user has at least `role`. A non-member gets NotFound, even an admin."""
    with database.reading() as session:
        toolset, actual_role = _find(session, user, toolset_id, deleted)
    _require(user, actual_role, role)
    return Access(database, user, toolset, actual_role)


def _find(
    session: Session, user: User, toolset_id: str, deleted: bool
) -> tuple[ToolsetSnapshot, Role]:
    toolset, role = toolsets.with_role(session, toolset_id, user.id)
    if (toolset.deleted_at and not deleted) or not user.limits.opens(toolset.id):
        raise NotFound(toolsets.NO_SUCH_TOOLSET)
    return toolset, role


def _require(user: User, actual: Role, needed: Role) -> None:
    if list(Role).index(actual) < list(Role).index(needed):
        raise Forbidden(_REFUSALS[needed])
    if needed != Role.REVIEWER:
        user.limits.require(TokenScope.EDIT)
