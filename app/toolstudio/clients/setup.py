"""What to paste into each client to connect it to a mock."""

import shlex
from typing import NamedTuple

from toolstudio.schema.json_values import pretty


class ClientSetup(NamedTuple):
    client: str
    # The file that the text goes in. Empty for a command.
    file: str
    text: str


def setups(name: str, url: str, token: str) -> list[ClientSetup]:
    entry = {"url": url, "headers": {"Authorization": f"Bearer {token}"}}
    option = f'--header "Authorization: Bearer {token}"'
    address = shlex.quote(url)
    return [
        ClientSetup(
            "Claude Code", "", f"claude mcp add --transport http {name} {address} {option}"
        ),
        ClientSetup("Cursor", ".cursor/mcp.json", pretty({"mcpServers": {name: entry}})),
        ClientSetup(
            "VS Code", ".vscode/mcp.json", pretty({"servers": {name: {"type": "http"} | entry}})
        ),
        ClientSetup(
            "MCP Inspector",
            "",
            f"npx @modelcontextprotocol/inspector --cli {address} --method tools/list {option}",
        ),
    ]
