"""Edits to the lists of resources, resource templates and prompts.

An entry's pointer is only its position, which changes when an earlier entry is removed. So a page
says which entry it saw at that position, and an edit is stored as one of the whole entry.
"""

from collections.abc import Mapping

from toolstudio.design import apps, edits, limits
from toolstudio.design.edits import Edit, Put, TargetRemoved, put
from toolstudio.design.naming import slug, unused_name
from toolstudio.design.primitives import (
    PRIMITIVES,
    McpPrompt,
    Primitive,
    Resource,
    ResourceTemplate,
)
from toolstudio.design.settings import ToolsetSettings
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_list, as_object


def entry_pointer(pointer: str) -> str:
    """Returns the entry that a pointer into the settings lies in, or "" if there is none."""
    parts = pointer.split("/")[:3]
    return "/".join(parts) if len(parts) == 3 and parts[1] in PRIMITIVES else ""


def identity_at(document: JsonObject, pointer: str) -> str:
    """Returns the address or the name of the entry or the prompt's argument at `pointer`."""
    entry, value = entry_pointer(pointer), pointers.find(document, pointer)
    if not entry or value is ABSENT:
        raise TargetRemoved
    primitive = PRIMITIVES[pointers.keys(entry)[0]](as_object(value))
    return primitive.identity if pointer == entry else primitive.name


def require_in_place(document: JsonObject, seen: Mapping[str, str]) -> None:
    if any(identity_at(document, pointer) != identity for pointer, identity in seen.items()):
        raise TargetRemoved


def as_whole_entry(document: JsonObject, edit: Edit) -> Edit:
    """Widens an edit within one entry, so that its undo can never land in another."""
    entries = {entry_pointer(pointers.parent(operation.pointer)) for operation in edit}
    if len(entries) != 1 or not (entry := entries.pop()):
        return edit
    edited, _ = edits.apply(document, edit)
    return [put(document, entry, pointers.find(edited, entry))]


def add_entry(settings: ToolsetSettings, kind: type[Primitive]) -> Edit:
    """The new entry is valid as it stands, with a name and an address that are still free."""
    listed = settings.primitives(kind)
    limits.check_primitive_count(len(listed) + 1)
    scheme = slug(settings.server_name or settings.name, "server").lstrip("0123456789-") or "server"
    stem = "prompt" if kind is McpPrompt else "resource"
    taken = {name for each in listed for name in (each.name, *each.identity.split("/"))}
    name = unused_name(f"new_{stem}", taken)
    address = {Resource: f"{scheme}://{name}", ResourceTemplate: f"{scheme}://{name}/{{id}}"}
    return _append(settings.stored, f"/{kind.LIST}", {kind.ID_KEY: address.get(kind), "name": name})


def add_argument(document: JsonObject, pointer: str) -> Edit:
    prompt = pointers.find(document, pointer)
    if pointers.parent(pointer) != ToolsetSettings.mcp_prompts.pointer or not isinstance(
        prompt, dict
    ):
        raise TargetRemoved
    name = unused_name("argument", {each.name for each in McpPrompt(prompt).arguments})
    return _append(document, pointer + McpPrompt.arguments.pointer, {"name": name})


def add_page(settings: ToolsetSettings, address: str) -> Edit:
    """Lists the page of an MCP App. Applying the edit twice lists it once."""
    name = slug(address.removeprefix(apps.SCHEME).removesuffix(".html"), "page")
    page = {"uri": address, "name": name, "mimeType": apps.MIME_TYPE}
    listed = as_list(settings.stored.get(Resource.LIST))
    return [put(settings.stored, ToolsetSettings.resources.pointer, [*listed, page])]


def _append(document: JsonObject, pointer: str, item: Json) -> Edit:
    listed = pointers.find(document, pointer)
    if isinstance(listed, list):
        return [Put(f"{pointer}/{len(listed)}", item)]
    return [Put(pointer, [], listed), Put(f"{pointer}/0", item)]
