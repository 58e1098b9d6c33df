"""The formats that a design can be exported to, for pages, the API and commands alike."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from toolstudio.codegen.files import File
from toolstudio.codegen.python.project import project_files
from toolstudio.design.toolset import Design
from toolstudio.errors import NotFound
from toolstudio.formats import decorators, design_file
from toolstudio.formats.conversion import Exported
from toolstudio.formats.documents import spec_sheet
from toolstudio.formats.mcp import manifest, mcpb, server_json
from toolstudio.formats.model_apis import anthropic, bedrock, functions, gemini, openai
from toolstudio.formats.n8n import workflow
from toolstudio.i18n.message import Message, Translate

Writer: TypeAlias = Callable[[Design, Translate], Exported]


@dataclass(frozen=True)
class Format:
    label: Message
    about: Message
    write: Writer
    # For a folder of files, the ending of the archive that it is downloaded as.
    archive: Literal["zip", "mcpb"] | None = None


def _file(name: str, write: Callable[[Design], str]) -> Writer:
    return lambda design, _: Exported([File(name, write(design))])


def _for_api(label: str, vendor: functions.ModelApi) -> Format:
    plain = Message("The `tools` of a request, with each schema adapted to that API.")
    strict = Message(
        "For strict mode, which holds the model to a schema but takes only some keywords."
    )
    return Format(
        Message("{api}, strict", api=label) if vendor.strict else Message("{api}", api=label),
        strict if vendor.strict else plain,
        lambda design, _: functions.write(vendor, design),
    )


_MCP = {
    "mcp": Format(
        Message("MCP manifest"),
        Message("The tools as a `tools/list` result, valid under MCP 2026-07-28."),
        _file("tools.json", manifest.write),
    ),
    "design": Format(
        Message("Design file"),
        Message("The whole toolset in one file, to keep in git or import again."),
        _file("design.json", design_file.write),
    ),
    "server-json": Format(
        Message("Registry entry"),
        Message("The `server.json` that lists your server in the MCP registry."),
        lambda design, _: server_json.write(design),
    ),
}
_CODE = {
    "python": Format(
        Message("Python server"),
        Message("A project on the official SDK, with one typed handler to fill in for each tool."),
        lambda design, _: Exported(project_files(design)),
        archive="zip",
    ),
    "mcpb": Format(
        Message("MCPB bundle"),
        Message("The Python server, with the manifest by which a desktop client installs it."),
        lambda design, _: mcpb.write(design),
        archive="mcpb",
    ),
    "decorators": Format(
        Message("Decorator functions"),
        Message("One file of typed functions, for an existing FastMCP or `MCPServer` project."),
        lambda design, _: decorators.write(design),
    ),
    "n8n": Format(
        Message("n8n workflow"),
        Message("Paste it onto a canvas. Each tool is a node with its `$fromAI` expressions."),
        lambda design, _: workflow.write(design),
    ),
}
_APIS = {
    "openai-chat": _for_api("OpenAI Chat", openai.CHAT),
    "openai-chat-strict": _for_api("OpenAI Chat", openai.CHAT_STRICT),
    "openai-responses": _for_api("OpenAI Responses", openai.RESPONSES),
    "openai-responses-strict": _for_api("OpenAI Responses", openai.RESPONSES_STRICT),
    "anthropic": _for_api("Anthropic", anthropic.MESSAGES),
    "anthropic-strict": _for_api("Anthropic", anthropic.MESSAGES_STRICT),
    "gemini": _for_api("Gemini", gemini.DECLARATIONS),
    "bedrock": _for_api("Bedrock", bedrock.CONVERSE),
    "bedrock-strict": _for_api("Bedrock", bedrock.CONVERSE_STRICT),
}
_SHEET = Message("One page for each tool: its arguments, response, errors and effects.")
_FOR_PEOPLE = {
    "markdown": Format(Message("Spec sheet, Markdown"), _SHEET, spec_sheet.write_markdown),
    "html": Format(Message("Spec sheet, to print"), _SHEET, spec_sheet.write_html),
}
GROUPS = [
    (Message("Manifests"), _MCP),
    (Message("Code"), _CODE),
    (Message("Model APIs"), _APIS),
    (Message("For people"), _FOR_PEOPLE),
]
FORMATS = _MCP | _CODE | _APIS | _FOR_PEOPLE
# The names that `check --client` has for the same targets.
_ALSO = {"openai": "openai-chat", "openai-strict": "openai-chat-strict"}


def format_named(name: str) -> Format:
    if format_ := FORMATS.get(_ALSO.get(name.lower(), name.lower())):
        return format_
    known = ", ".join(FORMATS)
    raise NotFound(Message("`{name}` is not a format. Use {known}.", name=name, known=known))
