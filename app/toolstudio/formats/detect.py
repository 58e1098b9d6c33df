"""The one way in for pasted text and files. The format is recognised from the content."""

from dataclasses import replace

from toolstudio.design import limits
from toolstudio.design.validity import repeated_names
from toolstudio.errors import BadInput, TooLarge
from toolstudio.formats import design_file, tool_lists
from toolstudio.formats.conversion import Imported, Source
from toolstudio.formats.mcp import mcpb, server_json
from toolstudio.formats.n8n import workflow
from toolstudio.formats.openapi import operations
from toolstudio.formats.text_parser import read_value
from toolstudio.i18n.message import Message
from toolstudio.schema.json_parser import decode
from toolstudio.schema.json_values import Json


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
        imported = _read(document, json_text)
    except RecursionError as error:
        raise TooLarge(limits.TOO_DEEP) from error
    design = imported.design
    limits.check_tool_count(len(design.tools))
    limits.check_json(design.settings.fields)
    for tool in design.tools:
        limits.check_definition(tool.definition)
        limits.check_json(tool.notes)
    return replace(imported, notices=imported.notices + repeated_names(design))


def _read(document: Json, json_text: str) -> Imported:
    match document:
        # The studio's own files are read as they are, so that even a wrong draft comes back whole.
        case {design_file.VERSION_KEY: _, "tools": list(tools)}:
            limits.check_tool_count(len(tools))
            return Imported(design_file.read(document), Source("Tool Studio", True), [], json_text)
        case {"openapi": _} | {"swagger": _}:
            return operations.read(document)
        case {"nodes": list()}:
            return workflow.read(document)
        case {"manifest_version": _} | {"dxt_version": _} | {"server": {"entry_point": _}}:
            return mcpb.read(document)
        case {"$schema": str(address), "name": str()} if address.endswith("/server.schema.json"):
            return server_json.read(document)
    return tool_lists.read(document, json_text)
