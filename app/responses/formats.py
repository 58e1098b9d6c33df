"""Whether a tool answers in JSON or in text, and what each client then shows the model."""

from typing import NamedTuple

from app.contract.notes import result_schema
from app.spec import pointers
from app.spec.edits import Edit, Put
from app.spec.jsontext import ABSENT, JsonObject
from app.spec.message import Message
from app.spec.renames import repoint_waivers
from app.spec.walk import LISTED_SCHEMA, TEXT_SCHEMA


class Reader(NamedTuple):
    client: str
    # Of a result that has both text and structured content.
    shows: Message
    copies: int


# From OpenAI's Apps SDK reference and from bug reports: anthropics/claude-code#79944,
# microsoft/vscode#290063 and MoonshotAI/kimi-code#3234.
READERS = (
    Reader("Claude Code, VS Code", Message("only the structured content"), 1),
    Reader("ChatGPT", Message("both, so it pays twice"), 2),
    Reader("Kimi Code", Message("only the text"), 1),
)


def schema_pointer(document: JsonObject) -> str:
    schema, is_text = result_schema(document["definition"], document["notes"])
    return TEXT_SCHEMA if is_text and schema is not None else LISTED_SCHEMA


def choosing(document: JsonObject, as_text: bool) -> Edit:
    """The schema moves between the definition and the notes."""
    origin, target = schema_pointer(document), TEXT_SCHEMA if as_text else LISTED_SCHEMA
    schema = pointers.find(document, origin)
    if origin == target or schema is ABSENT:
        return []
    moves = Put(target, schema, pointers.find(document, target)), Put(origin, ABSENT, schema)
    return [*moves, *repoint_waivers(document, origin, target)]
