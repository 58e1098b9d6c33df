"""What each client refuses, with the source and its date. None was tested against a vendor.

An error is a documented limit. A warning is a public report that is likely to hold still, and a
hint is one that may have been lifted since.
"""

from dataclasses import replace
from typing import Any

from toolstudio.clients.client import Limit, Severity

ERROR, WARNING, HINT = Severity.ERROR, Severity.WARNING, Severity.HINT

_MCP = "MCP specification 2026-07-28", "2026-08"
_OPENAI = "OpenAI Python SDK 3.77.0", "2027-01"
_OPENAI_STRICT = "OpenAI, Structured Outputs guide", "2026-10"
_CHATGPT = "OpenAI, plugin submission reference", "2027-01"
_ANTHROPIC = "Anthropic, Define tools", "2027-01"
_ANTHROPIC_STRICT = "Anthropic, Structured outputs", "2027-01"
_CLAUDE_CODE = "Claude Code, MCP guide", "2027-01"
_GEMINI = "google-genai 3.12.0", "2027-01"
_BEDROCK = "botocore 1.45.11", "2027-01"
_VSCODE = "VS Code source and docs", "2027-01"
_N8N = "n8n-workflow 2.44.1", "2027-01"

_WORD = "[A-Za-z0-9_-]+"
_STRICT_FORMATS = ("date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6")
_CONDITIONALS = ("if", "then", "else", "dependentRequired", "dependentSchemas")
_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")

LIMITS: dict[str, list[Limit]] = {
    "name-characters": [
        Limit("openai", ERROR, *_OPENAI, _WORD),
        Limit("anthropic", ERROR, *_ANTHROPIC, _WORD),
        Limit("bedrock", ERROR, *_BEDROCK, _WORD),
        Limit("gemini", ERROR, *_GEMINI, "[A-Za-z_][A-Za-z0-9_.:-]*"),
        Limit("vscode", WARNING, *_VSCODE, _WORD),
        Limit("mcp", WARNING, *_MCP, "[A-Za-z0-9_.-]+"),
    ],
    # The most characters, and what the client puts in front of the name.
    "name-too-long": [
        Limit("openai", ERROR, *_OPENAI, (64, "")),
        Limit("bedrock", ERROR, *_BEDROCK, (64, "")),
        Limit("anthropic", ERROR, *_ANTHROPIC, (128, "")),
        Limit("gemini", ERROR, *_GEMINI, (128, "")),
        Limit("claude-code", ERROR, *_CLAUDE_CODE, (128, "mcp__{server}__")),
        Limit("vscode", WARNING, *_VSCODE, (64, "mcp_{server:.13}_")),
        Limit("cursor", WARNING, "ComposioHQ/composio#2788", "", (59, "{server}")),
        Limit("mcp", WARNING, *_MCP, (128, "")),
    ],
    "tool-count-over-limit": [
        Limit("vscode", ERROR, *_VSCODE, 128),
        Limit("gemini", ERROR, *_GEMINI, 512),
        Limit("anthropic-strict", ERROR, *_ANTHROPIC_STRICT, 20),
        Limit("openai", WARNING, "zed-industries/zed#32946", "2025", 128),
        Limit("cursor", HINT, "Snowflake-Labs/mcp#77", "", 80),
    ],
    "description-over-limit": [
        Limit("claude-code", WARNING, *_CLAUDE_CODE, 4096),
        Limit("claude-code", HINT, "anthropics/claude-code#81268", "2026-07", 2048),
        Limit("openai", HINT, "getsentry/sentry-mcp#106", "2025-04", 1024),
    ],
    "instructions-over-limit": [Limit("claude-code", WARNING, *_CLAUDE_CODE, 4096)],
    "description-empty": [Limit("bedrock", ERROR, *_BEDROCK)],
    "hint-required": [Limit("chatgpt", ERROR, *_CHATGPT)],
    "status-text-too-long": [Limit("chatgpt", ERROR, *_CHATGPT, 64)],
    "header-invalid": [Limit("mcp", ERROR, *_MCP)],
    # The pattern, and whether it holds below the top level too.
    "field-name-characters": [
        Limit("anthropic", ERROR, *_ANTHROPIC, ("[A-Za-z0-9_.-]{1,64}", False)),
        Limit("claude-code", ERROR, *_CLAUDE_CODE, ("[A-Za-z0-9_.-]{1,64}", False)),
        Limit("n8n", WARNING, *_N8N, ("[A-Za-z0-9_-]{1,64}", False)),
        Limit("bedrock", WARNING, "vantage-sh/vantage-mcp-server#43", "2025-08",
              ("[A-Za-z0-9_.-]{1,64}", True)),
        Limit("gemini", HINT, *_GEMINI, ("[A-Za-z_][A-Za-z0-9_]{0,63}", True)),
    ],
    "root-combinator": [
        Limit("anthropic", ERROR, *_ANTHROPIC),
        Limit("openai-strict", ERROR, *_OPENAI_STRICT),
        Limit("openai", WARNING, "makenotion/notion-mcp-server#340", "2026-08"),
        Limit("vscode", WARNING, *_VSCODE),
        Limit("claude-code", HINT, *_CLAUDE_CODE),
    ],
    "array-without-items": [
        Limit("vscode", ERROR, *_VSCODE),
        Limit("openai-strict", ERROR, *_OPENAI_STRICT),
    ],
    "object-without-properties": [
        Limit("openai", WARNING, "langchain-ai/langchain-mcp-adapters#137", "2025-05"),
    ],
    "boolean-schema": [Limit("mcp", WARNING, "anomalyco/opencode#49464", "")],
    "older-draft-syntax": [
        Limit("anthropic", ERROR, *_ANTHROPIC),
        Limit("claude-code", ERROR, *_CLAUDE_CODE),
    ],
    "nullable-keyword": [
        Limit("mcp", WARNING, "gravitee-io/gravitee-api-management#17521", ""),
    ],
    "default-demanded": [Limit("claude-code", HINT, "anthropics/claude-code#95212", "2026-09")],
    "type-list": [Limit("gemini", HINT, *_GEMINI)],
    "ref-not-followed": [Limit("n8n", WARNING, "n8n-io/n8n#25964", "2026-02")],
    "ref-recursive": [
        Limit("anthropic-strict", ERROR, *_ANTHROPIC_STRICT),
        Limit("gemini", WARNING, "google-gemini/gemini-cli#14945", "2025-12"),
    ],
    "enum-not-text": [Limit("gemini", WARNING, "chrisdoc/hevy-mcp#1161", "2026-09")],
    "enum-empty-text": [Limit("gemini", WARNING, "anomalyco/opencode#46676", "2026-09")],
    "format-unsupported": [
        Limit("openai-strict", ERROR, *_OPENAI_STRICT, (*_STRICT_FORMATS, "uuid")),
        Limit("anthropic-strict", ERROR, *_ANTHROPIC_STRICT, (*_STRICT_FORMATS, "uuid", "uri")),
        Limit("gemini", HINT, "google-gemini/gemini-cli#2237", "2025-06", ("enum", "date-time")),
    ],
    "pattern-unsupported": [
        Limit("anthropic-strict", ERROR, *_ANTHROPIC_STRICT, r"\(\?<?[=!]|\\[1-9bB]"),
        Limit("openai", WARNING, "cline/cline#14019", "2026-09", r"\(\?<?[=!]"),
    ],
    "strict-object-open": [
        Limit("openai-strict", ERROR, *_OPENAI_STRICT),
        Limit("anthropic-strict", ERROR, *_ANTHROPIC_STRICT),
    ],
    "strict-field-optional": [Limit("openai-strict", ERROR, *_OPENAI_STRICT)],
    "strict-keyword-refused": [
        Limit("openai-strict", ERROR, *_OPENAI_STRICT, ("allOf", "not", *_CONDITIONALS)),
        Limit("anthropic-strict", ERROR, *_ANTHROPIC_STRICT,
              ("oneOf", "not", *_BOUNDS, "minLength", "maxLength", "minItems", "maxItems")),
        Limit("openai-strict", WARNING, *_OPENAI_STRICT, ("oneOf",)),
    ],
    # Fields, levels of objects, and enum values.
    "strict-schema-too-large": [Limit("openai-strict", ERROR, *_OPENAI_STRICT, (5000, 10, 1000))],
    # Optional fields and union-typed fields, in one request.
    "strict-toolset-too-loose": [Limit("anthropic-strict", ERROR, *_ANTHROPIC_STRICT, (24, 16))],
    "output-not-object": [
        Limit("claude-code", WARNING, "Wynelson94/longhand#10", "2026-05"),
        Limit("mcp", WARNING, "MCP specification 2025-11-25", "2025-11"),
    ],
    "output-older-dialect": [
        Limit("claude-code", HINT, "anthropics/claude-code#90245", "2026-09"),
    ],
    "output-closed-tuple": [
        Limit("cursor", WARNING, "ScriptedAlchemy/agent-bundle#563", "2026-09"),
    ],
}  # fmt: skip

# A strict mode adds to its API's limits.
_BUILDS_ON = {"openai-strict": "openai", "anthropic-strict": "anthropic"}


def limits_for(rule_id: str, clients: tuple[str, ...]) -> list[Limit]:
    """The limits that hold for these clients, the gravest first."""
    held = [
        replace(limit, client=client)
        for limit in LIMITS[rule_id]
        for client in clients
        if limit.client in (client, _BUILDS_ON.get(client))
    ]
    return sorted(held, key=lambda limit: limit.severity.rank)


def limit_of(rule_id: str, client: str) -> Any:
    """The value of a client's own limit, for the exports that fit a design to it."""
    return next(limit.value for limit in LIMITS[rule_id] if limit.client == client)
