"""Creating, finding, copying and deleting toolsets."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session

from app.rubric.text.words import composed
from app.spec import limits
from app.spec.design import Design, Header
from app.spec.errors import BadInput
from app.spec.jsontext import as_list, as_object
from app.spec.message import Message
from app.store import tools, toolsets
from app.store.database import Database
from app.store.tables import now


@dataclass(frozen=True)
class Summary:
    id: str
    name: str
    tool_count: int
    updated_at: datetime
    is_deleted: bool
    # The tools whose names matched the search.
    matches: list[str]


def search(database: Database, query: str = "") -> list[Summary]:
    """By the toolset's name, or by the name of one of its tools."""
    wanted, matches = _folded(query.strip()), defaultdict(list)
    with database.reading() as session:
        for toolset_id, name in tools.all_names(session) if wanted else ():
            if wanted in _folded(name):
                matches[toolset_id].append(name)
        summaries = [
            Summary(
                id=row.id,
                name=toolsets.header_of(row).name,
                tool_count=count,
                updated_at=row.updated_at,
                is_deleted=row.deleted_at is not None,
                matches=matches[row.id],
            )
            for row, count in toolsets.all_with_tool_counts(session)
        ]
    return [found for found in summaries if found.matches or wanted in _folded(found.name)]


def _folded(text: str) -> str:
    return composed(text).casefold()


def create(database: Database, design: Design, name: str = "") -> str:
    """`name`, if given, replaces the design's own."""
    with database.writing() as session:
        return add(session, design, name)


def add(session: Session, design: Design, name: str) -> str:
    fields = design.header.fields
    if name := name.strip():
        limits.check_json(name)
        fields = {"name": name} | fields | {"name": name}
    row = toolsets.add(session, Header(fields))
    tools.append(session, row.id, design.tools)
    return row.id


def header(database: Database, toolset_id: str) -> Header:
    with database.reading() as session:
        return toolsets.header_of(toolsets.get(session, toolset_id))


def load(database: Database, toolset_id: str, only: Collection[str] = ()) -> Design:
    """The whole design, or `only` some tools with the golden prompts that still apply."""
    with database.reading() as session:
        header = toolsets.header_of(toolsets.get(session, toolset_id))
        rows = (
            tools.selected(session, toolset_id, only) if only else tools.rows(session, toolset_id)
        )
        chosen = [tools.tool_of(row) for row in rows]
    if only and "goldenPrompts" in header.fields:
        names = [None, *(tool.name for tool in chosen)]
        prompts = as_list(header.fields["goldenPrompts"])
        kept = [prompt for prompt in prompts if as_object(prompt).get("expect") in names]
        header = Header(header.fields | {"goldenPrompts": kept})
    return Design(header, chosen)


def set_deleted(database: Database, toolset_id: str, deleted: bool) -> None:
    with database.writing() as session:
        toolsets.get(session, toolset_id, deleted=True).deleted_at = now() if deleted else None


def erase(database: Database, toolset_id: str) -> None:
    with database.writing() as session:
        row = toolsets.get(session, toolset_id, deleted=True)
        if row.deleted_at is None:
            raise BadInput(Message("Only a deleted toolset can be erased."))
        session.delete(row)
