"""What to paste into each client to connect it to a mock."""

import shlex
from typing import NamedTuple

from app.spec.design import Header
from app.spec.jsontext import pretty
from app.stubs.source import slug


class Setup(NamedTuple):
    client: str
    # The file that the text goes in. Empty for a command.
    file: str
    text: str


def setups(header: Header, url: str, token: str) -> list[Setup]:
    name = slug(header.server_name or header.name, "toolset")
    entry = {"url": url, "headers": {"Authorization": f"Bearer {token}"}}
    option = f'--header "Authorization: Bearer {token}"'
    address = shlex.quote(url)
    return [
        Setup("Claude Code", "", f"claude mcp add --transport http {name} {address} {option}"),
        Setup("Cursor", ".cursor/mcp.json", pretty({"mcpServers": {name: entry}})),
        Setup("VS Code", ".vscode/mcp.json", pretty({"servers": {name: {"type": "http"} | entry}})),
        Setup(
            "MCP Inspector",
            "",
            f"npx @modelcontextprotocol/inspector --cli {address} --method tools/list {option}",
        ),
    ]
