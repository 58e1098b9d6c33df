"""Updates the prose that mentions a renamed tool or parameter."""

from app.responses.cases import ERRORS
from app.spec import pointers
from app.spec.design import Tool
from app.spec.edits import Edit, Put
from app.spec.jsontext import Json, as_object
from app.spec.walk import SCHEMA_KEYS, walk
from app.text import mentions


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
    texts = {f"{at}/description": holder.get("description") for at, holder in holders.items()}
    for code, case in as_object(tool.notes.get("errors")).items():
        place = pointers.child(ERRORS, code)
        texts |= {f"{place}/{key}": as_object(case).get(key) for key in ("wrong", "right", "next")}
    return [step for at, text in texts.items() for step in in_text(at, text, old, new)]
