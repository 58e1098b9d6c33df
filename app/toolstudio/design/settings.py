from dataclasses import dataclass, field

from toolstudio.schema.json_values import JsonObject, as_list, as_text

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


@dataclass(frozen=True)
class ToolsetSettings:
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
