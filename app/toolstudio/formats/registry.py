"""Every format that the studio writes. Pages, the API and commands all look here."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Literal, TypeAlias

from toolstudio.codegen.files import File
from toolstudio.codegen.python.package import package_notices
from toolstudio.codegen.python.project import project_files
from toolstudio.design.bindings.gaps import export_notices
from toolstudio.design.limits import MAX_BYTES
from toolstudio.design.toolset import Design
from toolstudio.design.validity import require_valid
from toolstudio.errors import NotFound
from toolstudio.formats import decorators, design_file, pins, scope, typescript_server
from toolstudio.formats.conversion import Exported, Family
from toolstudio.formats.documents import spec_sheet
from toolstudio.formats.mcp import manifest, mcpb, server_json
from toolstudio.formats.model_apis import anthropic, bedrock, functions, gemini, openai
from toolstudio.formats.n8n import workflow
from toolstudio.i18n.message import Message, Translate
from toolstudio.i18n.notices import Notices

Writer: TypeAlias = Callable[[Design, Translate], Exported]


class Group(Enum):
    MANIFESTS = Message("Manifests")
    CODE = Message("Code")
    MODEL_APIS = Message("Model APIs")
    FOR_PEOPLE = Message("For people")


@dataclass(frozen=True)
class Format:
    # What `export --to` and the export URLs take.
    id: str
    group: Group
    label: Message
    about: Message
    write: Writer
    # What a file of this format is recognised as when it is imported again.
    family: Family | None = None
    # For a folder of files, the ending of the archive that it is downloaded as.
    archive: Literal["zip", "mcpb"] | None = None
    # Quickly raises what `write` would for a design that is valid MCP, but lacks something.
    check: Callable[[Design], None] = lambda _: None


def _single_file_writer(name: str, write: Callable[[Design], str]) -> Writer:
    def export(design: Design, _: Translate) -> Exported:
        text = write(design)
        too_large = Message("This file is over 20 MB. To import it again, export it in parts.")
        return Exported([File(name, text)], [too_large] * (len(text.encode()) > MAX_BYTES))

    return export


def _limited(write: Writer, *steps: Callable[[Design, Notices], Design]) -> Writer:
    """Returns a writer that is given only what the steps leave of a design, or refuse."""

    def export(design: Design, translate: Translate) -> Exported:
        notices = Notices()
        for step in steps:
            design = step(design, notices)
        exported = write(design, translate)
        return Exported(exported.files, notices.messages() + exported.notices)

    return export


def _for_proxy(design: Design) -> Exported:
    """The proxy reads the design file, but only a valid one."""
    require_valid(design)
    return Exported([File("design.json", design_file.write(design))], export_notices(design.tools))


def _write_python(design: Design, _: Translate) -> Exported:
    return Exported(project_files(design), package_notices(design) + export_notices(design.tools))


def _model_api_format(
    format_id: str, label: str, family: Family, api: functions.ModelApi
) -> Format:
    plain = Message("The `tools` of a request, with each schema adapted to that API.")
    strict = Message(
        "For strict mode, which holds the model to a schema but takes only some keywords."
    )
    return Format(
        format_id,
        Group.MODEL_APIS,
        Message("{api}, strict", api=label) if api.strict else Message("{api}", api=label),
        strict if api.strict else plain,
        _limited(
            lambda design, _: functions.write(api, design),
            scope.model_tools_only,
            pins.left_to_the_caller,
        ),
        family,
    )


_SHEET = Message("One page for each tool: its arguments, response, errors and effects.")
_FORMATS = [
    Format(
        "mcp",
        Group.MANIFESTS,
        Message("MCP manifest"),
        Message("The tools as a `tools/list` result, valid under MCP 2026-07-28."),
        _limited(
            _single_file_writer("tools.json", manifest.write),
            scope.tools_only,
            pins.left_to_the_caller,
        ),
        Family.MCP,
    ),
    Format(
        "design",
        Group.MANIFESTS,
        Message("Design file"),
        Message("The whole toolset in one file, to keep in git or import again."),
        _single_file_writer("design.json", design_file.write),
        Family.DESIGN,
    ),
    Format(
        "server-json",
        Group.MANIFESTS,
        Message("Registry entry"),
        Message("The `server.json` that lists your server in the MCP registry."),
        lambda design, _: server_json.write(design),
        Family.SERVER_JSON,
        check=server_json.check,
    ),
    Format(
        "python",
        Group.CODE,
        Message("Python server"),
        Message("A project on the official SDK, with one typed handler to fill in for each tool."),
        _limited(_write_python, pins.constants_only),
        archive="zip",
    ),
    Format(
        "typescript",
        Group.CODE,
        Message("TypeScript server"),
        Message("A project on the official SDK, with one typed handler to fill in for each tool."),
        _limited(lambda design, _: typescript_server.write(design), pins.constants_only),
        archive="zip",
    ),
    Format(
        "mcpb",
        Group.CODE,
        Message("MCPB bundle"),
        Message("The Python server, with the manifest by which a desktop client installs it."),
        _limited(lambda design, _: mcpb.write(design), pins.constants_only),
        Family.MCPB,
        archive="mcpb",
        check=mcpb.check,
    ),
    Format(
        "proxy",
        Group.CODE,
        Message("Proxy"),
        Message("Serve this design in front of a server that exists, without touching its code."),
        lambda design, _: _for_proxy(design),
        Family.DESIGN,
    ),
    Format(
        "decorators",
        Group.CODE,
        Message("Decorator functions"),
        Message("One file of typed functions, for an existing FastMCP or `MCPServer` project."),
        _limited(
            lambda design, _: decorators.write(design),
            pins.none_for_handlers,
            pins.left_to_the_caller,
        ),
    ),
    Format(
        "n8n",
        Group.CODE,
        Message("n8n workflow"),
        Message("Paste it onto a canvas. Each tool is a node with its `$fromAI` expressions."),
        _limited(
            lambda design, _: workflow.write(design), scope.model_tools_only, pins.none_for_handlers
        ),
        Family.N8N,
    ),
    _model_api_format("openai-chat", "OpenAI Chat", Family.OPENAI, openai.CHAT),
    _model_api_format("openai-chat-strict", "OpenAI Chat", Family.OPENAI, openai.CHAT_STRICT),
    _model_api_format("openai-responses", "OpenAI Responses", Family.OPENAI, openai.RESPONSES),
    _model_api_format(
        "openai-responses-strict", "OpenAI Responses", Family.OPENAI, openai.RESPONSES_STRICT
    ),
    _model_api_format("anthropic", "Anthropic", Family.ANTHROPIC, anthropic.MESSAGES),
    _model_api_format("anthropic-strict", "Anthropic", Family.ANTHROPIC, anthropic.MESSAGES_STRICT),
    _model_api_format("gemini", "Gemini", Family.GEMINI, gemini.DECLARATIONS),
    _model_api_format("bedrock", "Bedrock", Family.BEDROCK, bedrock.CONVERSE),
    _model_api_format("bedrock-strict", "Bedrock", Family.BEDROCK, bedrock.CONVERSE_STRICT),
    Format(
        "markdown",
        Group.FOR_PEOPLE,
        Message("Spec sheet, Markdown"),
        _SHEET,
        spec_sheet.write_markdown,
    ),
    Format(
        "html", Group.FOR_PEOPLE, Message("Spec sheet, to print"), _SHEET, spec_sheet.write_html
    ),
]
FORMATS = {format_.id: format_ for format_ in _FORMATS}
GROUPS = [
    (group.value, {each.id: each for each in _FORMATS if each.group is group}) for group in Group
]
# The names that `check --client` has for the same targets.
_ALIASES = {"openai": "openai-chat", "openai-strict": "openai-chat-strict"}


def format_named(name: str) -> Format:
    if format_ := FORMATS.get(_ALIASES.get(name.lower(), name.lower())):
        return format_
    known = ", ".join(FORMATS)
    raise NotFound(Message("`{name}` is not a format. Use {known}.", name=name, known=known))
