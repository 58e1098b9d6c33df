"""The MCP registry's `server.json`. It says where a server is, and has no place for tools."""

from urllib.parse import urlsplit

from toolstudio.codegen.files import File
from toolstudio.codegen.upstream_variables import upstream_variables
from toolstudio.design.edits import without_blanks
from toolstudio.design.listing import IncompleteListing
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.toolset import Design
from toolstudio.formats.conversion import Exported, Family, Imported, Source
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject, as_text, pretty

_SCHEMA = "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json"
_PLACES = {
    "registryName": "/name",
    "displayName": "/title",
    "shortDescription": "/description",
    "version": "/version",
    "website": "/websiteUrl",
    "icon": "/icons/0/src",
    "repository": "/repository/url",
    "remoteUrl": "/remotes/0/url",
}
_NO_TOOLS = Message("`server.json` has no place for tools. Clients list them from the server.")


def read(document: JsonObject) -> Imported:
    is_on_pypi = pointers.find(document, "/packages/0/registryType") == "pypi"
    places = _PLACES | ({"pypiName": "/packages/0/identifier"} if is_on_pypi else {})
    listed = {
        key: text for key, at in places.items() if (text := as_text(pointers.find(document, at)))
    }
    settings = ToolsetSettings(
        {"name": listed.get("displayName", document["name"]), "listing": listed}
    )
    return Imported(Design(settings, []), Source((Family.SERVER_JSON,)), [_NO_TOOLS])


def check(design: Design) -> None:
    if faults := design.settings.listing.registry_faults():
        raise IncompleteListing(faults)


def write(design: Design) -> Exported:
    check(design)
    listing = design.settings.listing
    document: JsonObject = {"$schema": _SCHEMA} | listing.given(
        name="registryName",
        title="displayName",
        description="shortDescription",
        version="version",
        websiteUrl="website",
    )
    notices = [_NO_TOOLS]
    if listing.icon:
        document["icons"] = [{"src": listing.icon}]
    if address := listing.repository:
        host = str(urlsplit(address).hostname).removeprefix("www.").removesuffix(".com")
        document["repository"] = {"url": address, "source": host}
    if listing.remote_url:
        document["remotes"] = [{"type": "streamable-http", "url": listing.remote_url}]
    if listing.pypi_name:
        package: JsonObject = listing.given(identifier="pypiName", version="version")
        package |= without_blanks({"environmentVariables": _environment_variables(design)})
        document["packages"] = [{"registryType": "pypi", **package, "transport": {"type": "stdio"}}]
        line = f"mcp-name: {listing.registry_name}"
        notices.append(Message("The package's README must contain `{line}`.", line=line))
    return Exported([File("server.json", pretty(document) + "\n")], notices)


def _environment_variables(design: Design) -> list[JsonObject]:
    return [
        {"name": name, "description": meaning, "isRequired": is_required, "isSecret": is_secret}
        for name, (meaning, is_required, is_secret) in upstream_variables(design).items()
    ]
