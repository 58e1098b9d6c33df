"""Amazon Bedrock's Converse API."""

from toolstudio.clients import anthropic
from toolstudio.clients.client import ERROR, PLAIN_NAME, WARNING, Client, Limit
from toolstudio.schema.walk import COMBINATORS

_BEDROCK_DOCS = "botocore 1.45.11", "2027-01"

API = Client(
    "bedrock",
    "Bedrock",
    (
        Limit("name-characters", ERROR, *_BEDROCK_DOCS, PLAIN_NAME),
        Limit("name-too-long", ERROR, *_BEDROCK_DOCS, (64, "")),
        Limit("description-empty", ERROR, *_BEDROCK_DOCS),
        Limit("root-combinator", WARNING, "trycua/cua#3303", "2026-08", COMBINATORS),
        Limit("older-draft-syntax", WARNING, "acomagu/vscode-as-mcp-server#6", "2025-05"),
        Limit(
            "field-name-characters",
            WARNING,
            "vantage-sh/vantage-mcp-server#43",
            "2025-08",
            ("[A-Za-z0-9_.-]{1,64}", True),
        ),
    ),
)

# What a schema may hold depends on the model behind the API. These fit Claude.
DIALECT = anthropic.DIALECT
STRICT_DIALECT = anthropic.STRICT_DIALECT
