"""Anthropic's Messages API."""

from collections.abc import Sequence
from typing import Any, ClassVar

from toolstudio.formats.model_apis.anthropic import MESSAGES
from toolstudio.providers.conversation import (
    Conversation,
    ModelTurn,
    RequestedCall,
    require_finished,
)
from toolstudio.providers.failures import Failure, RequestFailed, sdk_errors
from toolstudio.runtime.replies import Reply
from toolstudio.schema.json_values import JsonObject, as_object, as_text


class MessagesConversation(Conversation):
    TOOL_FORMAT = MESSAGES
    LIMIT_FIELD = "max_tokens"
    # A test holds this to the version that the SDK speaks.
    HEADERS: ClassVar = {"anthropic-version": "2026-10-21"}

    def send(self, sdk_options: dict[str, Any], model: str, fields: JsonObject) -> str:
        import anthropic

        # This SDK adds the `/v1` that the other one expects in the address.
        options = sdk_options | {"base_url": sdk_options["base_url"].removesuffix("/v1")}
        with sdk_errors(anthropic):
            messages = anthropic.Anthropic(**options, open_telemetry=False).messages
            return messages.with_raw_response.create(
                model=model,
                max_tokens=fields[self.LIMIT_FIELD],
                system=self.system or anthropic.omit,
                messages=self.history,
                tools=self.tools or anthropic.omit,
                extra_body=fields,
            ).http_response.text

    def read(self, reply: JsonObject) -> ModelTurn:
        if not isinstance(reply.get("content"), list):
            raise RequestFailed(Failure.MALFORMED)
        require_finished(
            reply.get("stop_reason"),
            finished=("end_turn", "tool_use", "stop_sequence"),
            cut=("max_tokens", "model_context_window_exceeded"),
        )
        blocks = list(map(as_object, reply["content"]))
        calls = [
            RequestedCall.read(block.get("id"), block.get("name"), block.get("input"))
            for block in blocks
            if block.get("type") == "tool_use"
        ]
        if reply["stop_reason"] == "tool_use" and not calls:
            raise RequestFailed(Failure.MALFORMED)
        self.history.append({"role": "assistant", "content": blocks})
        return ModelTurn("".join(as_text(block.get("text")) for block in blocks), calls)

    def answer(self, replies: Sequence[tuple[RequestedCall, Reply]]) -> None:
        results = [
            {
                "type": "tool_result",
                "tool_use_id": call.id,
                "content": reply.text,
                "is_error": reply.is_error,
            }
            for call, reply in replies
        ]
        self.history.append({"role": "user", "content": results})
