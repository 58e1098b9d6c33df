"""Updates the prose that mentions a renamed tool or parameter."""

from toolstudio.analysis.text import mentions
from toolstudio.design.edits import Edit, Put
from toolstudio.design.tool import SCHEMA_KEYS, Tool
from toolstudio.schema.json_values import Json, as_object
from toolstudio.schema.walk import walk


def in_text(pointer: str, text: Json, old: str, new: str) -> Edit:
    if not isinstance(text, str) or old not in text:
        return []
    updated = mentions.replace_mentions(text, old, new)
    return [Put(pointer, updated, text)] if updated != text else []


def in_tool(tool: Tool, old: str, new: str) -> Edit:
    definition = as_object(tool.definition)
    holders = {"/definition": definition} | {
        node.pointer: node.schema
        for key in SCHEMA_KEYS
        for node in walk(definition.get(key), f"/definition/{key}")
    }
    texts = {f"{at}/description": holder.get("description") for at, holder in holders.items()}
    texts |= tool.notes.error_texts()
    return [step for at, text in texts.items() for step in in_text(at, text, old, new)]
