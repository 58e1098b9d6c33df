"""Whether a tool answers in JSON or in text, and what each client then shows the model."""

from typing import NamedTuple

from toolstudio.design.edits import Edit, Put
from toolstudio.design.renames import repoint_waivers
from toolstudio.design.tool import OUTPUT_SCHEMA, TEXT_SCHEMA
from toolstudio.i18n.message import Message
from toolstudio.runtime.notes import result_schema
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, JsonObject


class ResultDisplay(NamedTuple):
    client: str
    # Of a result that has both text and structured content.
    shows: Message
    copies: int


# From OpenAI's Apps SDK reference and from bug reports: anthropics/claude-code#79944,
# microsoft/vscode#290063 and MoonshotAI/kimi-code#3234.
RESULT_DISPLAYS = (
    ResultDisplay("Claude Code, VS Code", Message("only the structured content"), 1),
    ResultDisplay("ChatGPT", Message("both, so it pays twice"), 2),
    ResultDisplay("Kimi Code", Message("only the text"), 1),
)


def schema_pointer(document: JsonObject) -> str:
    schema, is_text = result_schema(document["definition"], document["notes"])
    return TEXT_SCHEMA if is_text and schema is not None else OUTPUT_SCHEMA


def set_format(document: JsonObject, as_text: bool) -> Edit:
    """The schema moves between the definition and the notes."""
    origin, target = schema_pointer(document), TEXT_SCHEMA if as_text else OUTPUT_SCHEMA
    schema = pointers.find(document, origin)
    if origin == target or schema is ABSENT:
        return []
    moves = Put(target, schema, pointers.find(document, target)), Put(origin, ABSENT, schema)
    return [*moves, *repoint_waivers(document, origin, target)]
