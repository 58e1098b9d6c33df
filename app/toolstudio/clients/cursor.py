"""The Cursor editor."""

from toolstudio.clients.client import HINT, WARNING, Client, ClientSetup, Launch, Limit
from toolstudio.schema.json_values import pretty


def _setup(name: str, launch: Launch) -> ClientSetup:
    return ClientSetup(".cursor/mcp.json", pretty({"mcpServers": {name: launch._asdict()}}))


CLIENT = Client(
    "cursor",
    "Cursor",
    (
        Limit("name-too-long", WARNING, "ComposioHQ/composio#2788", "", (59, "{server}")),
        Limit("tool-count-over-limit", HINT, "Snowflake-Labs/mcp#77", "", 80),
        Limit("type-list", HINT, "cursor/cursor#3778", "2025-11"),
        Limit("output-closed-tuple", WARNING, "ScriptedAlchemy/agent-bundle#563", "2026-09"),
    ),
    setup=_setup,
)
