"""A whole definition by its tool's name, for programs. A tag says which version of it they saw."""

from collections.abc import Container
from dataclasses import dataclass

from sqlmodel import Session

from app.services import editing
from app.services.access import Access
from app.spec import edits, limits
from app.spec.errors import BadInput, Conflict, NotFound
from app.spec.jsontext import Json, parse
from app.spec.message import Message
from app.store import tools
from app.store.tables.drafts import ToolRow


class Outdated(Conflict):
    pass


@dataclass(frozen=True)
class Tagged:
    tool_id: str
    definition: Json
    tag: str


def _named(session: Session, toolset_id: str, name: str) -> ToolRow:
    match tools.named(session, toolset_id, name):
        case [row]:
            return row
        case []:
            raise NotFound(Message("No tool is named `{name}`.", name=name))
        case rows:
            raise Conflict(Message("{count} tools are named `{name}`.", count=len(rows), name=name))


def read(access: Access, name: str) -> Tagged:
    with access.database.reading() as session:
        row = _named(session, access.id, name)
        return Tagged(row.id, parse(row.definition), row.digest)


def replace(access: Access, name: str, definition: Json, tags: Container[str]) -> Tagged:
    """`tags` are the versions that may be replaced, or `*` for any."""
    if not isinstance(definition, dict) or not isinstance(definition.get("name"), str):
        raise BadInput(Message("Send the tool's whole definition: a JSON object with a `name`."))
    limits.check_definition(definition)
    with access.drafting() as draft:
        row = _named(draft.session, access.id, name)
        if row.digest not in tags and "*" not in tags:
            raise Outdated(Message("The tool has changed since you read it. Read it again."))
        editing.save(
            draft, row.id, lambda old: edits.between(old["definition"], definition, "/definition")
        )
        return Tagged(row.id, definition, row.digest)
