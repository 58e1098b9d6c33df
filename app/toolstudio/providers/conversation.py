"""What each API's module provides."""

from abc import ABC, abstractmethod
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from toolstudio.formats.model_apis.functions import ModelApi
from toolstudio.providers.failures import Failure, RequestFailed
from toolstudio.runtime.replies import Reply
from toolstudio.schema.json_values import Json, JsonObject, as_text, unquoted


@dataclass(frozen=True)
class RequestedCall:
    id: str
    name: str
    # As the model wrote them, which need not be JSON.
    arguments: str

    @classmethod
    def read(cls, call_id: Json, name: Json, arguments: Json) -> "RequestedCall":
        if not as_text(name):
            raise RequestFailed(Failure.MALFORMED)
        return cls(as_text(call_id), name, "" if arguments is None else unquoted(arguments))


@dataclass(frozen=True)
class ModelTurn:
    text: str
    calls: list[RequestedCall]


class Conversation(ABC):
    """One exchange with a model, kept in the form that its API wants back.

    A model's turn is sent back as it came, because vendors sign the reasoning in it.
    """

    TOOL_FORMAT: ClassVar[ModelApi]
    LIMIT_FIELD: ClassVar[str]
    HEADERS: ClassVar[dict[str, str]] = {}

    def __init__(self, system: str, question: str, tools: Sequence[Json] = ()) -> None:
        self.system, self.tools = system, list(tools)
        self.history: list[Any] = [{"role": "user", "content": question}]

    @abstractmethod
    def send(self, sdk_options: dict[str, Any], model: str, fields: JsonObject) -> str:
        """Returns the body of the reply. The SDK is imported here, since that takes a second."""

    @abstractmethod
    def read(self, reply: JsonObject) -> ModelTurn:
        """Adds the model's turn to the history."""

    @abstractmethod
    def answer(self, replies: Sequence[tuple[RequestedCall, Reply]]) -> None:
        """Adds what the tools replied to the calls of the last turn."""


def require_finished(reason: Json, finished: Container[str], cut: Container[str]) -> None:
    """A reason that is not known may hide a call that went wrong, so it is never "no tool"."""
    if (text := as_text(reason)) not in finished:
        raise RequestFailed(Failure.CUT if text in cut else Failure.UNFINISHED, text)
