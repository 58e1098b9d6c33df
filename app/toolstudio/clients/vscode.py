"""Visual Studio Code."""

from toolstudio.clients.client import ERROR, PLAIN_NAME, WARNING, Client, ClientSetup, Limit
from toolstudio.schema.json_values import pretty

_VSCODE_DOCS = "VS Code source and docs", "2027-01"


def _setup(name: str, url: str, headers: dict[str, str]) -> ClientSetup:
    entry = {"type": "http", "url": url, "headers": headers}
    return ClientSetup(".vscode/mcp.json", pretty({"servers": {name: entry}}))


CLIENT = Client(
    "vscode",
    "VS Code",
    (
        Limit("name-characters", WARNING, *_VSCODE_DOCS, PLAIN_NAME),
        Limit("name-too-long", WARNING, *_VSCODE_DOCS, (64, "mcp_{server:.13}_")),
        Limit("tool-count-over-limit", ERROR, *_VSCODE_DOCS, 128),
        Limit("root-combinator", WARNING, *_VSCODE_DOCS),
        Limit("array-without-items", ERROR, *_VSCODE_DOCS),
    ),
    setup=_setup,
)
