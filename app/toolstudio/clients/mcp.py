"""The MCP specification itself, and the MCP project's registry and inspector."""

import shlex

from toolstudio.clients.client import (
    ERROR,
    HINT,
    WARNING,
    Client,
    ClientSetup,
    Limit,
    header_options,
)

_MCP_DOCS = "MCP specification 2026-07-28", "2026-08"
# JSON Schema's own formats, and OpenAPI's.
_KNOWN_FORMATS = (
    *("date-time", "date", "time", "duration", "email", "idn-email", "hostname", "idn-hostname"),
    *("ipv4", "ipv6", "uri", "uri-reference", "iri", "iri-reference", "uri-template", "uuid"),
    *("json-pointer", "relative-json-pointer", "regex"),
    *("int32", "int64", "float", "double", "byte", "binary", "password"),
)

SPECIFICATION = Client(
    "mcp",
    "MCP",
    (
        Limit("name-characters", WARNING, *_MCP_DOCS, "[A-Za-z0-9_.-]+"),
        Limit("name-too-long", WARNING, *_MCP_DOCS, (128, "")),
        Limit("header-invalid", ERROR, *_MCP_DOCS),
        Limit("boolean-schema", WARNING, "anomalyco/opencode#49464", ""),
        Limit("nullable-keyword", WARNING, "gravitee-io/gravitee-api-management#17521", ""),
        Limit(
            "pattern-invalid-in-javascript", WARNING, "langchain-ai/langchainjs#11351", "2026-08"
        ),
        Limit(
            "format-unsupported",
            HINT,
            "longbridge/developers#1264",
            "2026-09",
            (_KNOWN_FORMATS, True),
        ),
        Limit("ref-outside-definitions", HINT, "Softeria/ms-365-mcp-server#571", "2026-07"),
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
