"""A toolset's design, held as plain JSON so that no keyword or vendor field is ever lost."""

import re
import secrets
from collections.abc import Collection, Container
from dataclasses import dataclass, field
from itertools import chain, count

from app.spec.errors import NotFound
from app.spec.jsontext import Json, JsonObject, as_list, as_object, as_text
from app.spec.message import Message

CLIENTS = {
    "mcp": "MCP",
    "openai": "OpenAI",
    "openai-strict": "OpenAI strict",
    "chatgpt": "ChatGPT",
    "anthropic": "Anthropic",
    "anthropic-strict": "Anthropic strict",
    "claude-code": "Claude Code",
    "gemini": "Gemini",
    "bedrock": "Bedrock",
    "vscode": "VS Code",
    "cursor": "Cursor",
    "n8n": "n8n",
}
DEFAULT_CLIENTS = ("mcp", "openai", "anthropic", "claude-code", "gemini", "vscode", "cursor")
ID_PATTERN = re.compile(r"[0-9a-z]{1,32}")


def new_id() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True)
class Tool:
    # The tool as MCP lists it. A draft's may be any JSON.
    definition: Json
    # What a design needs that MCP has no field for.
    notes: JsonObject = field(default_factory=dict)
    id: str = field(default_factory=new_id)

    @property
    def name(self) -> str:
        return as_text(as_object(self.definition).get("name"))

    @property
    def description(self) -> str:
        return as_text(as_object(self.definition).get("description"))

    @property
    def document(self) -> JsonObject:
        """What an edit's pointers are relative to."""
        return {"definition": self.definition, "notes": self.notes}


@dataclass(frozen=True)
class Header:
    """A toolset's own fields: all that a design file holds beside its tools."""

    fields: JsonObject = field(default_factory=dict)

    @property
    def name(self) -> str:
        return as_text(self.fields.get("name"))

    @property
    def server_name(self) -> str:
        return as_text(self.fields.get("serverName"))

    @property
    def instructions(self) -> str:
        return as_text(self.fields.get("instructions"))

    @property
    def coerces(self) -> bool:
        """Whether `"3"` may become `3`."""
        return self.fields.get("coercion") is True

    @property
    def clients(self) -> tuple[str, ...]:
        chosen = as_list(self.fields.get("clients", list(DEFAULT_CLIENTS)))
        return tuple(client for client in CLIENTS if client == "mcp" or client in chosen)


@dataclass(frozen=True)
class Design:
    header: Header
    tools: list[Tool]


def with_only(design: Design, tools: list[Tool]) -> Design:
    """Some of its tools, with the golden prompts that still apply."""
    gone = {tool.name for tool in design.tools} - {tool.name for tool in tools}
    fields = design.header.fields
    if gone and "goldenPrompts" in fields:
        prompts = as_list(fields["goldenPrompts"])
        kept = [each for each in prompts if as_text(as_object(each).get("expect")) not in gone]
        fields = fields | {"goldenPrompts": kept}
    return Design(Header(fields), tools)


def only_named(design: Design, names: Collection[str]) -> Design:
    """With no names, all of it."""
    for name in {*names} - {tool.name for tool in design.tools}:
        raise NotFound(Message("No tool is named `{name}`.", name=name))
    return with_only(design, [tool for tool in design.tools if tool.name in names or not names])


def only_at(design: Design, positions: Container[int]) -> Design:
    return with_only(design, [tool for at, tool in enumerate(design.tools) if at in positions])


def blank_definition(name: str) -> JsonObject:
    return {
        "name": name,
        "inputSchema": {"type": "object", "properties": {}, "additionalProperties": False},
    }


def unused_name(name: str, taken: Container[str]) -> str:
    candidates = chain([name], (f"{name}_{number}" for number in count(2)))
    return next(candidate for candidate in candidates if candidate not in taken)


def in_document(pointer: str) -> str:
    """A finding's or a change's pointer is into the definition, unless it is into the notes."""
    return pointer if pointer.startswith("/notes/") else f"/definition{pointer}"
