"""The MCP specification itself, and the MCP project's registry and inspector."""

import shlex

from toolstudio.clients.client import (
    ERROR,
    WARNING,
    Client,
    ClientSetup,
    Limit,
    header_options,
)

_MCP_DOCS = "MCP specification 2026-07-28", "2026-08"

SPECIFICATION = Client(
    "mcp",
    "MCP",
    (
        Limit("name-characters", WARNING, *_MCP_DOCS, "[A-Za-z0-9_.-]+"),
        Limit("name-too-long", WARNING, *_MCP_DOCS, (128, "")),
        Limit("header-invalid", ERROR, *_MCP_DOCS),
        Limit("boolean-schema", WARNING, "anomalyco/opencode#49464", ""),
        Limit("nullable-keyword", WARNING, "gravitee-io/gravitee-api-management#17521", ""),
        Limit("output-not-object", WARNING, "MCP specification 2025-11-25", "2025-11"),
    ),
)

# The most characters that the registry takes in each field of a listing.
REGISTRY_LISTING = {
    "registryName": 200,
    "displayName": 100,
    "shortDescription": 100,
    "version": 255,
    "icon": 255,
}


def inspector_setup(url: str, headers: dict[str, str]) -> ClientSetup:
    command = f"npx @modelcontextprotocol/inspector --cli {shlex.quote(url)} --method tools/list"
    return ClientSetup("", f"{command} {header_options(headers)}")
