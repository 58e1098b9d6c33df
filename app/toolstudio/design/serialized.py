"""A design as the texts that are stored, which are cheap to pass between processes."""

from hashlib import blake2b
from typing import NamedTuple

from toolstudio.design import limits
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.schema.json_values import compact


class SerializedTool(NamedTuple):
    id: str
    name: str
    digest: str
    definition: str
    notes: str


class SerializedDesign(NamedTuple):
    settings: ToolsetSettings
    tools: list[SerializedTool]


class ImportBase(NamedTuple):
    """What a source held when it was imported, as the text of a design file."""

    source_id: str
    format: str
    document: str


def serialize_tool(tool: Tool) -> SerializedTool:
    definition, notes = compact(tool.definition), compact(tool.notes.stored)
    content = f"{definition}\n{notes}".encode()
    limits.check_bytes(len(content))
    digest = blake2b(content, digest_size=16).hexdigest()
    return SerializedTool(tool.id, tool.name, digest, definition, notes)


def serialize(design: Design) -> SerializedDesign:
    return SerializedDesign(design.settings, list(map(serialize_tool, design.tools)))
