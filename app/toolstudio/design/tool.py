"""One tool: its MCP definition, which stays plain JSON, and its notes."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from toolstudio.design import apps
from toolstudio.design.naming import new_id
from toolstudio.design.notes import ToolNotes
from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json, JsonObject, as_object, as_text
from toolstudio.schema.walk import Node, walk

SCHEMA_KEYS = ("inputSchema", "outputSchema")
# Where a tool's document holds the schema of its results, if they are JSON and if they are text.
OUTPUT_SCHEMA, TEXT_SCHEMA = "/definition/outputSchema", ToolNotes.text_schema.pointer
INPUT_SCHEMA = "/definition/inputSchema"
SCHEMA_POINTERS = (INPUT_SCHEMA, OUTPUT_SCHEMA, TEXT_SCHEMA)


@dataclass(frozen=True)
class Tool:
    # The tool as MCP lists it. A draft's may be any JSON.
    definition: Json
    notes: ToolNotes = field(default_factory=ToolNotes)
    id: str = field(default_factory=new_id)

    @classmethod
    def from_document(cls, document: JsonObject, tool_id: str = "") -> "Tool":
        """The tool shares its JSON with `document`, so a change to one shows in the other."""
        return cls(document["definition"], ToolNotes(document["notes"]), tool_id)

    @property
    def name(self) -> str:
        return as_text(as_object(self.definition).get("name"))

    @property
    def description(self) -> str:
        return as_text(as_object(self.definition).get("description"))

    @property
    def is_for_model(self) -> bool:
        """False for a tool that only an MCP App may call, which clients hide from the model."""
        return apps.is_for_model(self.definition)

    @property
    def document(self) -> JsonObject:
        """What an edit's pointers are relative to."""
        return {"definition": self.definition, "notes": self.notes.stored}

    @property
    def name_in_prompts(self) -> str:
        waiting = (former.name for former in self.notes.former_names if former.is_in_prompts)
        return next(waiting, self.name)

    def as_another(self, name: str) -> "Tool":
        """Returns it under a new name, leaving its old names to the tool that has them."""
        own = [former for former in self.notes.former_names if former.field]
        return Tool(self.definition | {"name": name}, self.notes.with_former_names(own), self.id)

    def nodes(self) -> Iterator[Node]:
        """Yields every schema of its input and its result, with its pointer in the document."""
        for root in SCHEMA_POINTERS:
            yield from walk(pointers.find(self.document, root), root)


def blank_definition(name: str) -> JsonObject:
    return {
        "name": name,
        "inputSchema": {"type": "object", "properties": {}, "additionalProperties": False},
    }


def document_pointer(pointer: str) -> str:
    """A finding's or a change's pointer is into the definition, unless it is into the notes."""
    return pointer if pointer.startswith("/notes/") else f"/definition{pointer}"


def finding_pointer(pointer: str) -> str:
    """The inverse of `document_pointer`."""
    return pointer.removeprefix("/definition")


def schema_root(pointer: str) -> str:
    """Returns the input or output schema that a pointer into a tool's document lies in."""
    return "/".join(pointer.split("/")[:3])
