"""Writes Anthropic's tools. They are read as MCP's, from which they differ in one key."""

from dataclasses import replace

from toolstudio.clients import anthropic
from toolstudio.clients.client import NOT_IN_PLAIN_NAME
from toolstudio.formats.model_apis.functions import AdaptedTool, ModelApi
from toolstudio.schema.json_values import Json

# A tool that came from Anthropic's format still has these among its members.
_VENDOR_KEYS = ("input_examples", "defer_loading", "cache_control")


def _write_tools(tools: list[AdaptedTool]) -> Json:
    return [
        it.heading
        | {"input_schema": it.parameters}
        | ({"strict": True} if it.is_strict else {})
        | {key: it.original[key] for key in _VENDOR_KEYS if key in it.original}
        for it in tools
    ]


MESSAGES = ModelApi(anthropic.API, NOT_IN_PLAIN_NAME, anthropic.DIALECT, _write_tools, _VENDOR_KEYS)
MESSAGES_STRICT = replace(MESSAGES, strict=anthropic.STRICT_DIALECT)
