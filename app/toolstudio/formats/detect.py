"""Reads pasted text or a file as a design, recognising the format from the content."""

from dataclasses import replace

from toolstudio.design import limits
from toolstudio.design.validity import repeated_names
from toolstudio.errors import BadInput, TooLarge
from toolstudio.formats.conversion import Imported
from toolstudio.formats.registry import reader_for
from toolstudio.formats.text_parser import read_value
from toolstudio.i18n.message import Message
from toolstudio.schema.json_parser import decode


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
        imported = reader_for(document)(document)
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
