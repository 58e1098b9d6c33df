"""An MCPB bundle: the generated server, and the manifest by which a desktop client installs it."""

from toolstudio.analysis.diff import semver
from toolstudio.codegen.files import MARK, File
from toolstudio.codegen.python.project import project_files
from toolstudio.codegen.served_design import project_name
from toolstudio.codegen.upstream_variables import EnvironmentVariable, upstream_variables
from toolstudio.design.bindings.gaps import export_notices
from toolstudio.design.edits import without_blanks
from toolstudio.design.listing import IncompleteListing
from toolstudio.design.primitives import McpPrompt
from toolstudio.design.toolset import Design, for_model
from toolstudio.errors import BadInput
from toolstudio.formats import design_file
from toolstudio.formats.conversion import (
    LEFT_OUT,
    Exported,
    Family,
    Imported,
    Source,
)
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.schema import pointers
from toolstudio.schema.json_values import (
    JsonObject,
    as_list,
    as_object,
    as_text,
    pretty,
)
from toolstudio.schema.model import as_texts

_PLACES = {
    "displayName": "/display_name",
    "version": "/version",
    "shortDescription": "/description",
    "longDescription": "/long_description",
    "author": "/author/name",
    "website": "/homepage",
    "support": "/support",
    "license": "/license",
    "repository": "/repository/url",
    "privacy": "/privacy_policies/0",
}
_READ = {"$schema", "manifest_version", "dxt_version", "name", "tools", "prompts"}
_COMMAND = {"command": "uv", "args": ["run", "--directory", "${__dirname}", "server.py"]}


def read(manifest: JsonObject) -> Imported:
    notices = Notices()
    used = _READ | {pointers.keys(place)[0] for place in _PLACES.values()}
    for key in (key for key in manifest if key not in used):
        notices.add(LEFT_OUT.with_values({"key": key}))
    tools = [as_object(tool) for tool in as_list(manifest.get("tools"))]
    for tool in (tool for tool in tools if "inputSchema" not in tool):
        tool["inputSchema"] = {"type": "object", "properties": {}}
        message = Message("A manifest has no schemas. To get them, pull from the running server.")
        notices.add(message, as_text(tool.get("name")))
    listed = {
        key: text for key, at in _PLACES.items() if (text := as_text(pointers.find(manifest, at)))
    }
    name = as_text(manifest.get("name"))
    settings = {"name": listed.get("displayName", name), "serverName": name, "listing": listed}
    prompts = [_read_prompt(as_object(each), notices) for each in as_list(manifest.get("prompts"))]
    lists = without_blanks({McpPrompt.LIST: prompts}) | {"tools": tools}
    design = design_file.to_design(settings | lists)
    return Imported(design, Source((Family.MCPB,), has_schemas=False), notices.messages())


def _read_prompt(prompt: JsonObject, notices: Notices) -> JsonObject:
    """A manifest has only the names of the arguments, and a text, which MCP does not list."""
    if "text" in prompt:
        notices.add(LEFT_OUT.with_values({"key": "text"}), as_text(prompt.get("name")))
    arguments = [{"name": name} for name in as_texts(prompt.get("arguments"))]
    listed = {key: prompt.get(key) for key in ("name", "description")}
    return without_blanks(listed | {"arguments": arguments})


def check(design: Design) -> None:
    listing = design.settings.listing
    if faults := listing.faults(("shortDescription", "author", "version"), _PLACES):
        raise IncompleteListing(faults)
    try:
        semver.parse(listing.version.partition("-")[0])
    except BadInput as error:
        raise IncompleteListing([error.message]) from error


def write(design: Design) -> Exported:
    check(design)
    listing = design.settings.listing
    manifest: JsonObject = {
        "_meta": {"toolstudio": {"notice": MARK}},
        # The first version whose hosts install a server's Python dependencies themselves.
        "manifest_version": "0.4",
        "name": project_name(design),
        **listing.given(**{at[1:]: key for key, at in _PLACES.items() if at.count("/") == 1}),
        "author": {"name": listing.author},
        **({"repository": {"type": "git", "url": url}} if (url := listing.repository) else {}),
        **({"privacy_policies": [url]} if (url := listing.privacy) else {}),
        **({"keywords": [listing.category]} if listing.category else {}),
        **_server(upstream_variables(design)),
        "tools": [
            {key: tool.definition[key] for key in ("name", "description") if key in tool.definition}
            for tool in for_model(design).tools
        ],
    }
    if design.settings.mcp_prompts:
        # A prompt in the manifest must have its text, which only the server's code knows.
        manifest["prompts_generated"] = True
    if about := "\n\n".join(filter(None, [listing.long_description, listing.use_when])):
        manifest["long_description"] = about
    ignored = File(".mcpbignore", ".venv\n.*_cache\n__pycache__\ntests\n", is_yours=True)
    files = [File("manifest.json", pretty(manifest) + "\n"), ignored, *project_files(design)]
    advice = Message(
        "The handlers are not written yet. Unpack it or export to a folder, "
        "write them, and run `mcpb pack` there."
    )
    return Exported(files, [advice, *export_notices(design.tools)])


def _server(variables: dict[str, EnvironmentVariable]) -> JsonObject:
    """The host asks its user for each variable, since a bundle has no shell to set them in."""
    asked = {
        name: {
            "type": "string",
            "title": name,
            "description": variable.meaning,
            "sensitive": variable.is_secret,
        }
        # Without a value, the host would pass the placeholder itself.
        | ({"required": True} if variable.is_required else {"default": ""})
        for name, variable in variables.items()
    }
    passed = {name: f"${{user_config.{name}}}" for name in variables}
    command = _COMMAND | without_blanks({"env": passed})
    server = {"type": "uv", "entry_point": "server.py", "mcp_config": command}
    return {"server": server} | without_blanks({"user_config": asked})
