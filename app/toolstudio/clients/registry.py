"""Every client that a toolset can target, and every vendor whose tokens are counted."""

from dataclasses import replace

from toolstudio.clients import anthropic, bedrock, cursor, gemini, mcp, n8n, openai, vscode
from toolstudio.clients.client import HINT, ClientSetup, Launch, Limit, Remote, ResultDisplay
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import Json

CLIENTS = {
    client.id: client
    for client in (
        mcp.SPECIFICATION,
        openai.API,
        openai.STRICT,
        openai.CHATGPT,
        anthropic.API,
        anthropic.STRICT,
        anthropic.CLAUDE_CODE,
        gemini.API,
        bedrock.API,
        vscode.CLIENT,
        cursor.CLIENT,
        n8n.CLIENT,
    )
}
DEFAULT_CLIENTS = ("mcp", "openai", "anthropic", "claude-code", "gemini", "vscode", "cursor")
TOKEN_COUNTERS = {"openai": openai.TOKENS, "claude": anthropic.TOKENS, "gemini": gemini.TOKENS}

# From OpenAI's Apps SDK reference and from bug reports: anthropics/claude-code#79944,
# microsoft/vscode#290063 and MoonshotAI/kimi-code#3234.
RESULT_DISPLAYS = (
    ResultDisplay("Claude Code, VS Code", Message("only the structured content"), 1),
    ResultDisplay("ChatGPT", Message("both, so it pays twice"), 2),
    ResultDisplay("Kimi Code", Message("only the text"), 1),
)


def declared_limits(rule_id: str) -> list[Limit]:
    """Returns each client's own limits for one rule, the gravest first."""
    limits = (
        replace(limit, client=client.id)
        for client in CLIENTS.values()
        for limit in client.limits
        if limit.rule == rule_id
    )
    return sorted(limits, key=_precedence)


def _precedence(limit: Limit) -> tuple[int, bool, int]:
    """A finding is worded for the first limit that it breaks.

    Among limits that are equally grave, a real client's comes before the specification's. Among
    hints, the newest report comes first, because it is the likeliest to hold still.
    """
    month = int(limit.date.replace("-", "").ljust(6, "0")) if limit.severity is HINT else 0
    return limit.severity.rank, limit.client == mcp.SPECIFICATION.id, -month


def limits_for(rule_id: str, client_ids: tuple[str, ...]) -> list[Limit]:
    """Returns the limits that hold for these clients, with those that a strict mode inherits."""
    clients = [CLIENTS[client_id] for client_id in client_ids]
    return [
        replace(limit, client=client.id)
        for limit in declared_limits(rule_id)
        for client in clients
        if limit.client in (client.id, client.extends and client.extends.id)
    ]


def tool_tokens(definition: Json) -> dict[str, int]:
    return {key: counter.tool_tokens(definition) for key, counter in TOKEN_COUNTERS.items()}


def setups(name: str, launch: Launch) -> dict[str, ClientSetup]:
    """Returns what to paste into each client to connect it to a server, by the client's label."""
    known = {each.label: each.setup(name, launch) for each in CLIENTS.values() if each.setup}
    others = {"MCP Inspector": mcp.inspector_setup(*launch)} if isinstance(launch, Remote) else {}
    return dict(sorted(known.items())) | others
