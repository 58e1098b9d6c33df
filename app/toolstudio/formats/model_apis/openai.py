"""OpenAI's function tools, for Chat Completions and for Responses."""

from dataclasses import replace

from toolstudio.clients import openai
from toolstudio.clients.client import NOT_IN_PLAIN_NAME
from toolstudio.formats.conversion import LEFT_OUT
from toolstudio.formats.model_apis import functions
from toolstudio.formats.model_apis.functions import AdaptedTool, ModelApi
from toolstudio.i18n.notices import Notices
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


def _write_function(it: AdaptedTool) -> JsonObject:
    # `strict` is always stated, because Responses and Chat have different defaults for it.
    return it.heading | {"parameters": it.parameters, "strict": it.is_strict}


def _write_chat_tools(tools: list[AdaptedTool]) -> Json:
    return [{"type": "function", "function": _write_function(it)} for it in tools]


def _write_responses_tools(tools: list[AdaptedTool]) -> Json:
    return [
        {"type": "function"} | _write_function(it) | it.member("outputSchema", "output_schema")
        for it in tools
    ]


CHAT = ModelApi(openai.API, NOT_IN_PLAIN_NAME, openai.DIALECT, _write_chat_tools)
RESPONSES = replace(CHAT, document=_write_responses_tools, holds=("outputSchema",))
CHAT_STRICT, RESPONSES_STRICT = (
    replace(it, strict=openai.STRICT_DIALECT) for it in (CHAT, RESPONSES)
)
