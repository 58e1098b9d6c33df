"""Reads the resources, resource templates and prompts that stand beside a server's tools."""

from toolstudio.design.naming import by_snake_case
from toolstudio.design.primitives import PRIMITIVES, McpPrompt, ResourceTemplate
from toolstudio.formats.mcp.manifest import as_on_the_wire
from toolstudio.i18n.notices import Notices
from toolstudio.schema.json_values import Json, JsonObject, as_list, as_object, as_text

# The Python SDK's `model_dump()` saves members under their names in Python.
_SNAKE_CASE = by_snake_case("uriTemplate", "mimeType", "lastModified") | {"meta": "_meta"}
_LIST_NAMES = by_snake_case(ResourceTemplate.LIST)


def clean(beside: JsonObject, notices: Notices) -> JsonObject:
    """Undoes what programs do to these lists when they save them. Other members are kept."""
    members = as_on_the_wire(beside, _LIST_NAMES, notices, "")
    return members | {
        key: [_clean_entry(entry, notices) for entry in members[key]]
        for key in PRIMITIVES
        if isinstance(members.get(key), list)
    }


def _clean_entry(entry: Json, notices: Notices) -> Json:
    if not isinstance(entry, dict):
        return entry
    name = as_text(entry.get("name")) or "?"

    def cleaned(part: Json) -> Json:
        return as_on_the_wire(part, _SNAKE_CASE, notices, name) if isinstance(part, dict) else part

    members = cleaned(entry)
    if "annotations" in members:
        members["annotations"] = cleaned(members["annotations"])
    if arguments := as_list(members.get(McpPrompt.arguments.key)):
        members[McpPrompt.arguments.key] = list(map(cleaned, arguments))
    return members


def has_primitives(holder: Json) -> bool:
    """Other files have `resources` and `prompts` too, so each entry must look like MCP's."""
    members = clean(as_object(holder), Notices())
    found = [
        kind(as_object(each))
        for key, kind in PRIMITIVES.items()
        for each in as_list(members.get(key))
    ]
    return bool(found) and all(each.identity and each.name for each in found)
