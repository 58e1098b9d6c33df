"""Splits what a toolset costs into kinds of text, by taking each away in turn and counting."""

import json
from enum import Enum

from toolstudio.clients.tokens import TokenCounter
from toolstudio.design.tool import Tool
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import as_object, compact
from toolstudio.schema.walk import walk


class TokenPart(Enum):
    DESCRIPTION = Message("Tool descriptions")
    ARGUMENT_TEXTS = Message("Argument descriptions")
    CHOICES = Message("Allowed values")
    DETAILS = Message("Titles, defaults and examples")
    STRUCTURE = Message("Names, types and structure")


_KEYWORDS = {
    TokenPart.ARGUMENT_TEXTS: ("description",),
    TokenPart.CHOICES: ("enum",),
    TokenPart.DETAILS: ("title", "default", "examples", "$schema"),
}


def token_parts(tool: Tool, counter: TokenCounter, total: int) -> dict[TokenPart, int]:
    """The parts add up to `total`, which is what the tool costs."""
    schema = json.loads(compact(as_object(tool.definition).get("inputSchema")))
    bare, nodes = {"name": tool.name, "inputSchema": schema}, walk(schema)
    left = min(counter.tool_tokens(bare), total)
    parts = {TokenPart.DESCRIPTION: total - left}
    for part, keywords in _KEYWORDS.items():
        removed = [node.schema.pop(key) for node in nodes for key in keywords if key in node.schema]
        # A type's name can be longer than the one choice that stood in its place.
        rest = min(counter.tool_tokens(bare), left) if removed else left
        parts[part], left = left - rest, rest
    return parts | {TokenPart.STRUCTURE: left}
