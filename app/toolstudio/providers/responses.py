"""OpenAI's Responses API."""

from collections.abc import Sequence
from typing import Any

from toolstudio.formats.model_apis.openai import RESPONSES
from toolstudio.providers.conversation import (
    Conversation,
    ModelTurn,
    RequestedCall,
    require_finished,
)
from toolstudio.providers.failures import Failure, RequestFailed, sdk_errors
from toolstudio.runtime.replies import Reply
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject, as_list, as_object, as_text


class ResponsesConversation(Conversation):
    TOOL_FORMAT = RESPONSES
    LIMIT_FIELD = "max_output_tokens"

    def send(self, sdk_options: dict[str, Any], model: str, fields: JsonObject) -> str:
        import openai

        with sdk_errors(openai):
            responses = openai.OpenAI(**sdk_options).responses
            return responses.with_raw_response.create(
                model=model,
                instructions=self.system or openai.omit,
                input=self.history,
                tools=self.tools or openai.omit,
                # OpenAI would otherwise keep the design. Reasoning then travels in the history.
                store=False,
                extra_body=fields,
            ).text

    def read(self, reply: JsonObject) -> ModelTurn:
        if not isinstance(reply.get("output"), list):
            raise RequestFailed(Failure.MALFORMED)
        places = ("/incomplete_details/reason", "/error/code", "/status")
        reason = next(filter(None, (as_text(pointers.find(reply, at)) for at in places)), "")
        require_finished(reason, finished=("completed",), cut=("max_output_tokens",))
        items = list(map(as_object, reply["output"]))
        messages = (item for item in items if item.get("type") == "message")
        parts = [as_object(part) for item in messages for part in as_list(item.get("content"))]
        if refusal := "".join(as_text(part.get("refusal")) for part in parts):
            raise RequestFailed(Failure.UNFINISHED, refusal)
        # Reasoning that is only an id refers to what was not stored, and would be refused.
        self.history += (
            it for it in items if it.get("type") != "reasoning" or it.get("encrypted_content")
        )
        calls = [
            RequestedCall.read(item.get("call_id"), item.get("name"), item.get("arguments"))
            for item in items
            if item.get("type") == "function_call"
        ]
        return ModelTurn("".join(as_text(part.get("text")) for part in parts), calls)

    def answer(self, replies: Sequence[tuple[RequestedCall, Reply]]) -> None:
        self.history += (
            {"type": "function_call_output", "call_id": call.id, "output": reply.text}
            for call, reply in replies
        )
