"""The places in a design that people talk about, and the text that can be suggested for each."""

import re

from toolstudio.design.tool import OUTPUT_SCHEMA, TEXT_SCHEMA, schema_root
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject, as_object, as_text
from toolstudio.schema.shape import shape_of
from toolstudio.schema.walk import DEFINITIONS

_SCHEMAS = ("/definition/inputSchema", OUTPUT_SCHEMA, TEXT_SCHEMA)
_TITLE = "/definition/title"
_TEXTS = ("/instructions", "/definition/name", "/definition/description")


def title_pointer(document: JsonObject) -> str:
    """Servers from before MCP had `title` keep it among the annotations."""
    definition = as_object(document.get("definition"))
    is_old = "title" not in definition and "title" in as_object(definition.get("annotations"))
    return "/definition/annotations/title" if is_old else _TITLE


def title_of(document: JsonObject) -> str:
    return as_text(pointers.find(document, title_pointer(document)))


def text_pointer(document: JsonObject, pointer: str) -> str | None:
    """A text itself, or a field's description."""
    if pointer == _TITLE:
        return title_pointer(document)
    if pointer in _TEXTS:
        return pointer
    schema = pointers.find(document, pointer)
    if not isinstance(schema, dict) or schema_root(pointer) not in _SCHEMAS:
        return None
    shape = shape_of(schema)
    is_inside = "description" in shape.core and "description" not in schema
    return f"{pointer}{shape.core_path if is_inside else ''}/description"


def label(pointer: str) -> str:
    """A field's dotted name, or else the last key."""
    names, keys = [], iter(pointers.keys(pointer))
    for key in keys:
        if key in ("properties", *DEFINITIONS):
            names.append(next(keys, key))
    return ".".join(names) or pointers.last_key(pointer)


def normalize_newlines(text: str) -> str:
    """A form sends line breaks as CRLF or as LF, whichever the stored text had."""
    return re.sub(r"\r\n?", "\n", text)
