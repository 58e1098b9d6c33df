"""Updates the prose that mentions a renamed tool or parameter."""

from app.rubric.text import mentions
from app.spec.design import Tool
from app.spec.edits import Edit, Put
from app.spec.jsontext import Json, as_object
from app.spec.walk import SCHEMA_KEYS, walk


def in_text(pointer: str, text: Json, old: str, new: str) -> Edit:
    if not isinstance(text, str) or old not in text:
        return []
    updated = mentions.renamed(text, old, new)
    return [Put(pointer, updated, text)] if updated != text else []


def in_tool(tool: Tool, old: str, new: str) -> Edit:
    definition = as_object(tool.definition)
    holders = {"/definition": definition} | {
        node.pointer: node.schema
        for key in SCHEMA_KEYS
        for node in walk(definition.get(key), f"/definition/{key}")
    }
    return [
        operation
        for pointer, holder in holders.items()
        for operation in in_text(f"{pointer}/description", holder.get("description"), old, new)
    ]
