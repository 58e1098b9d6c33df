"""OpenAI's Chat Completions, which Gemini, Mistral, Ollama and most gateways speak too."""

from collections.abc import Sequence
from typing import Any

from toolstudio.formats.model_apis.openai import CHAT
from toolstudio.providers.conversation import (
    Conversation,
    ModelTurn,
    RequestedCall,
    require_finished,
)
from toolstudio.providers.failures import Failure, RequestFailed, sdk_errors
from toolstudio.runtime.replies import Reply
from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json, JsonObject, as_list, as_object, as_text

# Beside its calls, a turn may hold reasoning that a vendor wants back under one of these names.
_SENT_BACK = ("content", "reasoning_content", "reasoning_details", "extra_content")


class ChatConversation(Conversation):
    TOOL_FORMAT = CHAT
    # Mistral refuses the newer `max_completion_tokens`, and Ollama documents only this one.
    LIMIT_FIELD = "max_tokens"

    def send(self, sdk_options: dict[str, Any], model: str, fields: JsonObject) -> str:
        import openai

        system: list[Any] = [{"role": "system", "content": self.system}] if self.system else []
        with sdk_errors(openai):
            completions = openai.OpenAI(**sdk_options).chat.completions
            return completions.with_raw_response.create(
                model=model,
                messages=system + self.history,
                tools=self.tools or openai.omit,
                extra_body=fields,
            ).text

    def read(self, reply: JsonObject) -> ModelTurn:
        if not (choice := as_object(pointers.find(reply, "/choices/0"))):
            raise RequestFailed(Failure.MALFORMED)
        require_finished(
            choice.get("finish_reason"),
            finished=("stop", "tool_calls", "eos"),
            cut=("length", "model_length"),
        )
        if not (message := as_object(choice.get("message"))):
            raise RequestFailed(Failure.MALFORMED)
        if refusal := as_text(message.get("refusal")):
            raise RequestFailed(Failure.UNFINISHED, refusal)
        entries = [self._entry(*each) for each in enumerate(as_list(message.get("tool_calls")))]
        if choice["finish_reason"] == "tool_calls" and not entries:
            raise RequestFailed(Failure.MALFORMED)
        kept = {key: message[key] for key in _SENT_BACK if message.get(key) is not None}
        self.history.append({"role": "assistant", **kept, "tool_calls": entries})
        calls = [RequestedCall(entry["id"], **entry["function"]) for entry in entries]
        return ModelTurn(_text(message.get("content")), calls)

    def _entry(self, position: int, sent: Json) -> JsonObject:
        """Some servers leave out a call's id, or send its arguments as an object."""
        entry = {key: value for key, value in as_object(sent).items() if key != "index"}
        function = as_object(entry.get("function"))
        call = RequestedCall.read(entry.get("id"), function.get("name"), function.get("arguments"))
        return entry | {
            "id": call.id or f"call_{len(self.history)}_{position}",
            "type": "function",
            "function": {"name": call.name, "arguments": call.arguments or "{}"},
        }

    def answer(self, replies: Sequence[tuple[RequestedCall, Reply]]) -> None:
        self.history += (
            {"role": "tool", "tool_call_id": call.id, "content": reply.text}
            for call, reply in replies
        )


def _text(content: Json) -> str:
    """Mistral's reasoning models send a list of parts."""
    parts = (as_text(as_object(part).get("text")) for part in as_list(content))
    return as_text(content) or "".join(parts)
