"""Visual Studio Code."""

from toolstudio.clients.client import (
    ERROR,
    HINT,
    PLAIN_NAME,
    WARNING,
    Client,
    ClientSetup,
    Launch,
    Limit,
    Local,
)
from toolstudio.schema.json_values import pretty
from toolstudio.schema.walk import COMBINATORS

_VSCODE_DOCS = "VS Code source and docs", "2027-01"


def _setup(name: str, launch: Launch) -> ClientSetup:
    entry = {"type": "stdio" if isinstance(launch, Local) else "http"} | launch._asdict()
    return ClientSetup(".vscode/mcp.json", pretty({"servers": {name: entry}}))


CLIENT = Client(
    "vscode",
    "VS Code",
    (
        Limit("name-characters", WARNING, *_VSCODE_DOCS, PLAIN_NAME),
        Limit("name-too-long", WARNING, *_VSCODE_DOCS, (64, "mcp_{server:.13}_")),
        # Past this, VS Code groups the tools, and the model must open a group to see them.
        Limit("tool-count-over-limit", HINT, "VS Code release note on virtual tools", "", 128),
        Limit("field-description-over-limit", HINT, *_VSCODE_DOCS, 1024),
        Limit("input-dialect-named", HINT, "microsoft/vscode#251315", "2025-06", "2020-12"),
        Limit(
            "keyword-unknown",
            WARNING,
            "microsoft/vscode#318984",
            "2026-05",
            r"\$dynamicRef|\$dynamicAnchor|unevaluatedProperties",
        ),
        Limit("root-combinator", WARNING, *_VSCODE_DOCS, (*COMBINATORS, "not", "if")),
        Limit("array-without-items", ERROR, *_VSCODE_DOCS),
    ),
    setup=_setup,
)
