"""A whole definition by its tool's name, for programs. A tag says which version of it they saw."""

from collections.abc import Container
from dataclasses import dataclass

from sqlmodel import Session

from toolstudio.db import tools
from toolstudio.db.tools import StoredTool
from toolstudio.design import edits, limits
from toolstudio.design.edits import TOOLSET
from toolstudio.design.fingerprints import fingerprint
from toolstudio.design.tool import Tool
from toolstudio.errors import BadInput, Conflict, EtagMismatch, NotFound
from toolstudio.i18n.message import Message
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import Json, JsonObject
from toolstudio.services.auth.access import Access
from toolstudio.services.toolsets import editing


@dataclass(frozen=True)
class TaggedDefinition:
    tool_id: str
    definition: Json
    tag: str


@dataclass(frozen=True)
class TaggedDocument:
    """A tool's definition and notes, or the toolset's settings."""

    # A tool's id, or `TOOLSET`.
    owner: str
    document: JsonObject
    tag: str

    @property
    def tool(self) -> Tool:
        return Tool.from_document(self.document, self.owner)

    def if_tagged(self, tags: Container[str]) -> "TaggedDocument":
        _require_tag(self.tag, tags)
        return self


def _require_tag(tag: str, tags: Container[str]) -> None:
    if tag not in tags and "*" not in tags:
        raise EtagMismatch(Message("The tool has changed since you read it. Read it again."))


def _named(session: Session, toolset_id: str, name: str) -> StoredTool:
    match tools.named(session, toolset_id, name):
        case [row]:
            return row
        case []:
            raise NotFound(Message("No tool is named `{name}`.", name=name))
        case rows:
            raise Conflict(Message("{count} tools are named `{name}`.", count=len(rows), name=name))


def read(access: Access, name: str) -> TaggedDefinition:
    with access.database.reading() as session:
        row = _named(session, access.id, name)
        return TaggedDefinition(row.id, parse(row.definition), row.digest)


def read_document(access: Access, name: str | None) -> TaggedDocument:
    """Without a name, the settings."""
    if name is None:
        stored = access.settings.stored
        return TaggedDocument(TOOLSET, stored, fingerprint(stored, ""))
    with access.database.reading() as session:
        row = _named(session, access.id, name)
        return TaggedDocument(row.id, tools.tool_of(row).document, row.digest)


def replace(access: Access, name: str, definition: Json, tags: Container[str]) -> TaggedDefinition:
    """`tags` are the versions that may be replaced, or `*` for any."""
    if not isinstance(definition, dict) or not isinstance(definition.get("name"), str):
        raise BadInput(Message("Send the tool's whole definition: a JSON object with a `name`."))
    limits.check_definition(definition)
    with access.drafting() as draft:
        row = _named(draft.session, access.id, name)
        _require_tag(row.digest, tags)
        editing.save(
            draft,
            row.id,
            lambda old: edits.edit_between(old["definition"], definition, "/definition"),
        )
        return TaggedDefinition(row.id, definition, draft.row(row.id).digest)
