"""Anthropic's tools. They are MCP's but for the name of the schema, so `mcp.py` reads them."""

from dataclasses import replace

from toolstudio.clients.client import Dialect
from toolstudio.clients.limits import limit_of
from toolstudio.formats.model_apis.functions import AdaptedTool, ModelApi
from toolstudio.schema.json_values import Json

# A tool that came from Anthropic's format still has these among its members.
_OWN = ("input_examples", "defer_loading", "cache_control")


def _document(tools: list[AdaptedTool]) -> Json:
    return [
        it.heading
        | {"input_schema": it.parameters}
        | ({"strict": True} if it.is_strict else {})
        | {key: it.original[key] for key in _OWN if key in it.original}
        for it in tools
    ]


STRICT_DIALECT = Dialect(
    client="anthropic-strict",
    refused_in_patterns=limit_of("pattern-unsupported", "anthropic-strict"),
    keywords=frozenset({"pattern", "default"}),
    formats=limit_of("format-unsupported", "anthropic-strict"),
    takes_recursion=False,
    most=(
        limit_of("tool-count-over-limit", "anthropic-strict"),
        *limit_of("strict-toolset-too-loose", "anthropic-strict"),
    ),
)
MESSAGES = ModelApi("anthropic", r"[^A-Za-z0-9_-]", Dialect(), _document, _OWN)
MESSAGES_STRICT = replace(MESSAGES, strict=STRICT_DIALECT)
