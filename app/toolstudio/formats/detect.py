"""Reads pasted text or a file as a design, recognising the format from the content."""

from dataclasses import replace
from importlib import import_module

from toolstudio.design import limits
from toolstudio.design.validity import repeated_names
from toolstudio.errors import BadInput, TooLarge
from toolstudio.formats import design_file, tool_lists
from toolstudio.formats.conversion import Imported
from toolstudio.formats.text_parser import read_value
from toolstudio.i18n.message import Message
from toolstudio.schema.json_parser import decode
from toolstudio.schema.json_values import Json, JsonObject, as_object, as_text


def text_of(data: bytes) -> str:
    limits.check_bytes(len(data))
    if data.startswith(b"PK\x03\x04"):
        raise BadInput(
            Message("This is an archive. Unpack it, and import the file with the tools.")
        )
    return decode(data)


def read_bytes(data: bytes) -> Imported:
    return read_text(text_of(data))


def read_text(text: str) -> Imported:
    document, json_text = read_value(text)
    try:
        imported = _read_document(document)
    except RecursionError as error:
        raise TooLarge(limits.TOO_DEEP) from error
    design = imported.design
    limits.check_tool_count(len(design.tools))
    limits.check_json(design.settings.stored)
    for tool in design.tools:
        limits.check_definition(tool.definition)
        limits.check_json(tool.notes.stored)
    notices = imported.notices + repeated_names(design)
    return replace(
        imported, notices=notices, json_text=json_text if imported.keeps_positions else ""
    )


def _read_document(document: Json) -> Imported:
    if isinstance(document, dict) and design_file.detect(document):
        return design_file.read(document)
    if module := _other_format(as_object(document)):
        # These readers take long to import, and most files are designs or lists of tools.
        imported: Imported = import_module(f"toolstudio.formats.{module}").read(document)
        return imported
    return tool_lists.read(document)


def _other_format(document: JsonObject) -> str | None:
    """Returns the module whose `read` takes the document, unless it is a list of tools."""
    if "openapi" in document or "swagger" in document:
        return "openapi.operations"
    if isinstance(document.get("nodes"), list):
        return "n8n.workflow"
    has_version = "manifest_version" in document or "dxt_version" in document
    if has_version or "entry_point" in as_object(document.get("server")):
        return "mcp.mcpb"
    is_named = isinstance(document.get("name"), str)
    if is_named and as_text(document.get("$schema")).endswith("/server.schema.json"):
        return "mcp.server_json"
    return None
