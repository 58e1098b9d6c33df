"""Who may do what to a toolset. Every use case on one takes an `Access`, which only this gives."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from sqlmodel import Session

from toolstudio.db import toolsets
from toolstudio.db.database import Database
from toolstudio.db.draft import Draft
from toolstudio.db.tables.drafts import Role, ToolsetRow
from toolstudio.db.tables.people import UserRow
from toolstudio.design.settings import ToolsetSettings
from toolstudio.errors import Forbidden, NotFound
from toolstudio.i18n.message import Message

ROLE_LABELS = {
    Role.OWNER: Message("Owner"),
    Role.EDITOR: Message("Editor"),
    Role.REVIEWER: Message("Reviewer"),
}
_REFUSALS = {
    Role.EDITOR: Message("Only this toolset's editors and owners can do that."),
    Role.OWNER: Message("Only this toolset's owners can do that."),
}


@dataclass(frozen=True)
class Access:
    database: Database
    user: UserRow
    # As it was when access was granted.
    toolset: ToolsetRow
    role: Role

    @property
    def id(self) -> str:
        return self.toolset.id

    @cached_property
    def settings(self) -> ToolsetSettings:
        return toolsets.settings_of(self.toolset)

    @property
    def may_edit(self) -> bool:
        return self.role != Role.REVIEWER

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER

    def require(self, role: Role) -> None:
        if list(Role).index(self.role) < list(Role).index(role):
            raise Forbidden(_REFUSALS[role])

    def draft_in(self, session: Session) -> Draft:
        self.require(Role.EDITOR)
        return Draft(session, toolsets.get(session, self.id), self.user.id)

    @contextmanager
    def drafting(self) -> Iterator[Draft]:
        with self.database.writing() as session:
            yield self.draft_in(session)


def grant(
    database: Database, user: UserRow, toolset_id: str, role: Role, *, deleted: bool = False
) -> Access:
    """To an outsider, even an admin, the toolset does not exist."""
    with database.reading() as session:
        access = Access(database, user, *toolsets.with_role(session, toolset_id, user.id))
    if access.toolset.deleted_at and not deleted:
        raise NotFound(toolsets.NO_SUCH_TOOLSET)
    access.require(role)
    return access
