"""Creating, finding, copying and deleting toolsets."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from toolstudio.analysis.text.words import nfc
from toolstudio.db import import_bases, tools, toolsets, users
from toolstudio.db.database import Database
from toolstudio.db.draft import Draft
from toolstudio.db.enums import Role
from toolstudio.db.tables.columns import now
from toolstudio.design import limits
from toolstudio.design.profile_design import for_profile
from toolstudio.design.serialized import ImportBase, SerializedDesign
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.toolset import Design, select_tools
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.services.auth.access import Access
from toolstudio.services.auth.records import User
from toolstudio.services.idempotency import idempotent


@dataclass(frozen=True)
class ToolsetSummary:
    id: str
    name: str
    role: Role
    tool_count: int
    updated_at: datetime
    is_deleted: bool
    # The tools whose names matched the search.
    matches: list[str]


def search(database: Database, user: User, query: str = "") -> list[ToolsetSummary]:
    """By the toolset's name, or by the name of one of its tools."""
    wanted, matches = _folded(query.strip()), defaultdict(list)
    with database.reading() as session:
        for toolset_id, name in tools.all_names(session) if wanted else ():
            if wanted in _folded(name):
                matches[toolset_id].append(name)
        summaries = [
            ToolsetSummary(
                id=row.id,
                name=toolsets.settings_of(row).name,
                role=role,
                tool_count=count,
                updated_at=row.updated_at,
                is_deleted=row.deleted_at is not None,
                matches=matches[row.id],
            )
            for row, role, count in toolsets.all_for(session, user.id)
            if user.limits.opens(row.id) and (role == Role.OWNER or not row.deleted_at)
        ]
    return [found for found in summaries if found.matches or wanted in _folded(found.name)]


def other_editable(access: Access) -> list[ToolsetSummary]:
    found = search(access.database, access.user)
    return [t for t in found if t.id != access.id and t.role != Role.REVIEWER and not t.is_deleted]


def _folded(text: str) -> str:
    return nfc(text).casefold()


@idempotent
def create(
    database: Database,
    user: User,
    design: SerializedDesign,
    name: str = "",
    base: ImportBase | None = None,
) -> str:
    """`name`, if given, replaces the design's own. `base` is the file that it was read from."""
    user.limits.require_new_toolsets()
    settings = design.settings
    if name := name.strip():
        limits.check_json(name)
        # The name comes first in a design file.
        settings = ToolsetSettings({"name": name} | settings.replace(name=name).stored)
    with database.writing(user.id) as session:
        draft = Draft.create(session, settings, users.get(session, user.id).id)
        draft.append(design.tools)
        # What was imported stays in the history as it came.
        revision = draft.seal()
        if base:
            import_bases.put(session, draft.toolset.id, revision, base)
        return draft.toolset.id


def settings(access: Access) -> ToolsetSettings:
    with access.database.reading() as session:
        return toolsets.settings_of(toolsets.get(session, access.id))


def entries(access: Access) -> list[tools.ToolEntry]:
    with access.database.reading() as session:
        return tools.entries(session, access.id)


def load(access: Access, only: Collection[str] = (), profile: str | None = None) -> Design:
    """The whole design or a profile's, or `only` some tools with the prompts that still apply."""
    with access.database.reading() as session:
        settings = toolsets.settings_of(toolsets.get(session, access.id))
        design = Design(settings, list(map(tools.tool_of, tools.rows(session, access.id))))
        ids = {row.id for row in tools.selected(session, access.id, only)}
    design = for_profile(design, profile)
    return (
        select_tools(design, [tool for tool in design.tools if tool.id in ids]) if only else design
    )


def set_deleted(access: Access, deleted: bool) -> None:
    with access.writing(Role.OWNER, deleted=True) as session:
        toolsets.change(session, access.id, deleted_at=now() if deleted else None)


def erase(access: Access) -> None:
    with access.writing(Role.OWNER, deleted=True) as session:
        if toolsets.get(session, access.id, deleted=True).deleted_at is None:
            raise BadInput(Message("Only a deleted toolset can be erased."))
        toolsets.erase(session, access.id)
