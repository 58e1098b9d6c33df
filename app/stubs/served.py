"""A design as `runtime.py` takes it."""

from app.spec.design import Design
from app.spec.jsontext import JsonObject
from app.spec.listing import Listing
from app.stubs import source

# The other notes are for the designers, and are no part of a server.
_SERVED_NOTES = ("textSchema", "errors", "examples", "callers")


def project_name(design: Design) -> str:
    return source.slug(design.header.server_name or design.header.name, "mcp-server")


def served(design: Design) -> JsonObject:
    header, listing = design.header, Listing(design.header)
    notes = {
        tool.name: {key: tool.notes[key] for key in _SERVED_NOTES if key in tool.notes}
        for tool in design.tools
    }
    return {
        "name": header.server_name or project_name(design),
        "version": listing["version"] or "0.1.0",
        "identity": listing.given(
            title="displayName", description="shortDescription", website="website", icon="icon"
        ),
        "instructions": header.instructions,
        "responses": header.fields.get("responses"),
        "coercion": header.coerces,
        "tools": [tool.definition for tool in design.tools],
        "notes": {name: kept for name, kept in notes.items() if kept},
    }
