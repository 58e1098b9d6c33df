"""A design as the texts that are stored, which are cheap to pass between processes."""

from hashlib import blake2b
from typing import NamedTuple

from app.spec import limits
from app.spec.design import Design, Header, Tool
from app.spec.jsontext import compact


class PackedTool(NamedTuple):
    id: str
    name: str
    digest: str
    definition: str
    notes: str


class PackedDesign(NamedTuple):
    header: Header
    tools: list[PackedTool]


def pack_tool(tool: Tool) -> PackedTool:
    definition, notes = compact(tool.definition), compact(tool.notes)
    content = f"{definition}\n{notes}".encode()
    limits.check_bytes(len(content))
    digest = blake2b(content, digest_size=16).hexdigest()
    return PackedTool(tool.id, tool.name, digest, definition, notes)


def pack(design: Design) -> PackedDesign:
    return PackedDesign(design.header, list(map(pack_tool, design.tools)))
