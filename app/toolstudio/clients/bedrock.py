"""Amazon Bedrock's Converse API."""

from toolstudio.clients import anthropic
from toolstudio.clients.client import ERROR, PLAIN_NAME, WARNING, Client, Dialect, Limit

_BEDROCK_DOCS = "botocore 1.45.11", "2027-01"

API = Client(
    "bedrock",
    "Bedrock",
    (
        Limit("name-characters", ERROR, *_BEDROCK_DOCS, PLAIN_NAME),
        Limit("name-too-long", ERROR, *_BEDROCK_DOCS, (64, "")),
        Limit("description-empty", ERROR, *_BEDROCK_DOCS),
        Limit(
            "field-name-characters",
            WARNING,
            "vantage-sh/vantage-mcp-server#43",
            "2025-08",
            ("[A-Za-z0-9_.-]{1,64}", True),
        ),
    ),
)

DIALECT = Dialect()
# What strict mode takes depends on the model behind it. This fits Claude.
STRICT_DIALECT = anthropic.STRICT_DIALECT
