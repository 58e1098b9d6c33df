"""Reads a list of tools in any vendor's form, alone or in the request or reply that holds it."""

from collections.abc import Iterator

from toolstudio.design import limits
from toolstudio.design.settings import ToolsetSettings
from toolstudio.errors import BadInput
from toolstudio.formats import design_file
from toolstudio.formats.conversion import LEFT_OUT, Family, Imported, Source
from toolstudio.formats.mcp import manifest, primitive_lists
from toolstudio.formats.model_apis import bedrock, gemini, openai
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json, JsonObject, as_object, as_text

_PLACES = ("/tools", "/result/tools", "/toolConfig/tools", "/config/tools", "/functions")
_READERS = {
    Family.OPENAI: openai.read_entry,
    Family.BEDROCK: bedrock.read_entry,
    Family.GEMINI: gemini.read_entry,
}
_TOOL_KEYS = (
    "inputSchema",
    "input_schema",
    "parameters",
    "parametersJsonSchema",
    "function",
    "toolSpec",
)
# Such a file is a request to a model, whose other members may hold a private conversation.
_REQUEST_KEYS = ("model", "modelId", "messages", "contents")
_SKIPPED = Message("This is no function with a schema, so it was skipped.")


def read(document: Json) -> Imported:
    beside, entries = find_tool_list(document)
    notices = Notices()
    found = list(_read_entries(entries, notices))
    limits.check_tool_count(len(found))
    families = dict.fromkeys(family for family, _ in found)
    is_mcp = families.keys() <= {Family.MCP, Family.ANTHROPIC} and beside.keys().isdisjoint(
        _REQUEST_KEYS
    )
    if beside.get("nextCursor") is not None:
        notices.add(Message("This is only one page of the server's tools: it has a `nextCursor`."))
    settings = {k: v for k, v in beside.items() if k not in manifest.REPLY_KEYS and v is not None}
    settings = primitive_lists.clean(settings, notices) if is_mcp else settings
    for key in [] if is_mcp else [key for key in settings if key != ToolsetSettings.prompts.key]:
        del settings[key]
        notices.add(LEFT_OUT.with_values({"key": key}))
    design = design_file.to_design(settings | {"tools": [definition for _, definition in found]})
    source = Source(tuple(families) or (Family.MCP,), is_whole=families.keys() <= {Family.MCP})
    return Imported(design, source, notices.messages(), keeps_positions=len(found) == len(entries))


def find_tool_list(document: Json) -> tuple[JsonObject, list[Json]]:
    """Returns the members that stand beside the list of tools, and the list itself."""
    if isinstance(document, list):
        return {}, document
    for place in _PLACES:
        if isinstance(entries := pointers.find(document, place), list):
            holder = document["result"] if place == "/result/tools" else document
            key = "tools" if place == "/result/tools" else pointers.keys(place)[0]
            return {k: v for k, v in holder.items() if k != key}, entries
    if primitive_lists.has_primitives(holder := as_object(document).get("result", document)):
        return as_object(holder), []
    match document:
        case {"error": {"message": str(reason)}}:
            raise BadInput(
                Message("This is a server's error, not its tools: {reason}", reason=reason[:300])
            )
        case {"mcpServers": dict()} | {"servers": dict()} | {"mcp": {"servers": dict()}}:
            raise BadInput(
                Message(
                    "This is a client's configuration, which names servers but holds no tools. "
                    "Run `toolstudio pull URL` or `toolstudio pull -- COMMAND` to get them."
                )
            )
        case dict() if (
            not document.keys().isdisjoint((*_TOOL_KEYS, *gemini.LISTS))
            or document.get("type") == "function"
        ):
            return {}, [document]
    raise BadInput(
        Message(
            "No tools were found. Expected a design file, a list of tools, "
            "an OpenAPI document, an MCPB manifest or an n8n workflow."
        )
    )


def _read_entries(entries: list[Json], notices: Notices) -> Iterator[tuple[Family, Json]]:
    """Yields each tool's MCP definition, with the family of formats that it was written in."""
    for entry in entries:
        members = as_object(entry)
        if group := next((key for key in gemini.LISTS if isinstance(members.get(key), list)), None):
            declared = [{"parameters": None} | as_object(each) for each in members[group]]
            yield from _read_entries(declared, notices)
            for key in (key for key in members if key != group and members[key] is not None):
                notices.add(_SKIPPED, key)
        elif members.get("type") == "namespace" and isinstance(members.get("tools"), list):
            notices.add(
                Message("A namespace's tools were taken out of it."), as_text(members.get("name"))
            )
            yield from _read_entries(members["tools"], notices)
        elif found := _read_vendor_entry(members, notices):
            yield found
        elif label := _built_in_name(members):
            notices.add(_SKIPPED, label)
        else:
            is_anthropic = "input_schema" in members and "inputSchema" not in members
            yield (
                Family.ANTHROPIC if is_anthropic else Family.MCP,
                manifest.clean_tool(entry, notices),
            )


def _read_vendor_entry(entry: JsonObject, notices: Notices) -> tuple[Family, JsonObject] | None:
    found = ((family, read_entry(entry, notices)) for family, read_entry in _READERS.items())
    return next(((family, definition) for family, definition in found if definition), None)


def _built_in_name(entry: JsonObject) -> str:
    """The name of a tool that a vendor runs itself, such as a web search, or of a cache marker."""
    if not entry.keys().isdisjoint(("inputSchema", "input_schema")):
        return ""
    if kind := as_text(entry.get("type")):
        return f"{as_text(entry.get('name'))} {kind}".strip()
    is_switch = len(entry) == 1 and all(isinstance(value, dict) for value in entry.values())
    return (
        next(iter(entry))
        if is_switch and not {"annotations", "outputSchema", "_meta"} & {*entry}
        else ""
    )
