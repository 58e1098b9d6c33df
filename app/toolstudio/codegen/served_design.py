"""Converts a design to the JSON that `runtime/server.py` serves."""

from toolstudio.codegen.served_primitives import primitives_json
from toolstudio.design import naming
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.toolset import Design
from toolstudio.runtime.binding import Binding
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.served_notes import ServedNotes
from toolstudio.schema.json_values import JsonObject
from toolstudio.schema.model import Member
from toolstudio.schema.shape import type_of

# The other notes are for the designers, and are no part of a server.
_SERVED_NOTES = [member.key for member in vars(ServedNotes).values() if isinstance(member, Member)]


def project_name(design: Design) -> str:
    return naming.slug(design.settings.server_name or design.settings.name, "mcp-server")


def _served_notes(notes: ServedNotes) -> JsonObject:
    served = {key: notes.stored[key] for key in _SERVED_NOTES if key in notes.stored}
    served.pop(ServedNotes.binding.key, None)
    if notes.text_schema is None:
        served.pop(ServedNotes.text_schema.key, None)
    binding = {key: each for key, each in notes.binding.items() if key != Binding.sample.key}
    return served | ({ServedNotes.binding.key: binding} if binding else {})


def handler_definition(tool: Contract) -> JsonObject:
    """Returns the tool as its handler's types have it: with pinned arguments, and any result."""
    definition = tool.definition | ({} if tool.schema is None else {"outputSchema": tool.schema})
    if not tool.pinned:
        return definition
    schema = definition["inputSchema"]
    pinned = {name: {"type": type_of(value)} for name, value in tool.pinned.items()}
    fields = schema.get("properties", {}) | pinned
    required = [*schema.get("required", []), *pinned]
    return definition | {"inputSchema": schema | {"properties": fields, "required": required}}


def tool_contracts(design: Design) -> list[Contract]:
    convention, coerces = design.settings.convention, design.settings.coerces
    return [Contract(tool.definition, tool.notes, convention, coerces) for tool in design.tools]


def served_design(design: Design) -> JsonObject:
    settings, listing = design.settings, design.settings.listing
    notes = {tool.name: _served_notes(tool.notes) for tool in design.tools}
    return {
        "name": settings.server_name or project_name(design),
        "version": listing.version or "0.1.0",
        "identity": listing.given(
            title="displayName", description="shortDescription", website="website", icon="icon"
        ),
        "instructions": settings.instructions,
        "responses": settings.stored.get(ToolsetSettings.convention.key),
        "coercion": settings.coerces,
        "tools": [tool.definition for tool in design.tools],
        "notes": {name: kept for name, kept in notes.items() if kept},
        "served": {tool.name: tool.worked_out() for tool in tool_contracts(design)},
        **primitives_json(design),
    }
