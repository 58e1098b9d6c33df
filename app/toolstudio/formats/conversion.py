"""The types that readers and writers return, with notices of what they could not keep."""

from dataclasses import dataclass, field
from enum import Enum

from toolstudio.codegen.files import File
from toolstudio.design.toolset import Design
from toolstudio.i18n.message import Message


class Family(Enum):
    """Formats that are read alike, such as OpenAI's four. The value is what people call them."""

    DESIGN = "Tool Studio"
    MCP = "MCP"
    MCPB = "MCPB"
    SERVER_JSON = "server.json"
    OPENAPI = "OpenAPI"
    N8N = "n8n"
    OPENAI = "OpenAI"
    ANTHROPIC = "Anthropic"
    GEMINI = "Gemini"
    BEDROCK = "Bedrock"


@dataclass(frozen=True)
class Source:
    """The kind of file that a design was read from."""

    # A list of tools may mix the entries of several vendors.
    families: tuple[Family, ...]
    # Whether the format holds whole definitions, so that a key missing from the file was really
    # removed.
    is_whole: bool = False
    has_schemas: bool = True
    # The same as `is_whole`, for what stands beside the tools.
    has_settings: bool = False
    # Whether it describes a server, and not only its tools. A list that it lacks is not served.
    is_whole_server: bool = False

    @property
    def label(self) -> str:
        return ", ".join(family.value for family in self.families)


@dataclass(frozen=True)
class Imported:
    design: Design
    source: Source
    # What was changed or left out on the way in.
    notices: list[Message] = field(default_factory=list)
    # Whether the file's list of tools has one entry for each tool, in the same order.
    keeps_positions: bool = False
    # If positions are kept, the file as plain JSON on its original lines, to give findings a line
    # number.
    json_text: str = ""


@dataclass(frozen=True)
class Exported:
    files: list[File]
    # What was changed or left out, and what the target will still refuse.
    notices: list[Message] = field(default_factory=list)


LEFT_OUT = Message("`{key}` was left out.")
NO_PLACE = Message("This format has no place for `{key}`.")
RENAMED = Message("A name was changed to one that the target takes.")
MADE_UP = Message("A name was made up.")
