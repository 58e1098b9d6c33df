"""OpenAI's function tools, for Chat Completions and for Responses."""

from dataclasses import replace

from toolstudio.clients.client import Dialect
from toolstudio.clients.limits import limit_of
from toolstudio.formats.conversion import LEFT_OUT, Notices
from toolstudio.formats.model_apis import functions
from toolstudio.formats.model_apis.functions import AdaptedTool, ModelApi
from toolstudio.schema.json_values import Json, JsonObject, as_text


def read_entry(entry: JsonObject, notices: Notices) -> JsonObject | None:
    match entry:
        case {"function": {"name": _} as function}:
            for key in sorted(entry.keys() - {"type", "function"}):
                notices.add(LEFT_OUT.with_values({"key": key}), as_text(function["name"]))
        case {"type": "function", "name": _} if entry.keys().isdisjoint(
            ("inputSchema", "input_schema")
        ):
            function = entry
        case _:
            return None
    schemas = function.get("parameters"), function.get("output_schema")
    return functions.definition(
        function, *schemas, notices, ("type", "parameters", "output_schema")
    )


def _function(it: AdaptedTool) -> JsonObject:
    # Left unsaid, Responses would try to make it strict and Chat would not.
    return it.heading | {"parameters": it.parameters, "strict": it.is_strict}


def _for_chat(tools: list[AdaptedTool]) -> Json:
    return [{"type": "function", "function": _function(it)} for it in tools]


def _for_responses(tools: list[AdaptedTool]) -> Json:
    return [
        {"type": "function"} | _function(it) | it.member("outputSchema", "output_schema")
        for it in tools
    ]


_PLAIN = Dialect(refused_in_patterns=limit_of("pattern-unsupported", "openai"))
_BOUNDS = {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"}
_STRICT = replace(
    _PLAIN,
    client="openai-strict",
    keywords=frozenset({*_BOUNDS, "pattern", "minItems", "maxItems"}),
    formats=limit_of("format-unsupported", "openai-strict"),
    requires_all=True,
)
CHAT = ModelApi("openai", r"[^A-Za-z0-9_-]", _PLAIN, _for_chat)
RESPONSES = replace(CHAT, document=_for_responses, holds=("outputSchema",))
CHAT_STRICT, RESPONSES_STRICT = (replace(it, strict=_STRICT) for it in (CHAT, RESPONSES))
