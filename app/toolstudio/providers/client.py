"""Gets a model's next turn from an endpoint, whichever API it speaks."""

import re
import time
from collections.abc import Callable
from typing import Self

from toolstudio.errors import BadInput
from toolstudio.providers.chat_completions import ChatConversation
from toolstudio.providers.conversation import Conversation, ModelTurn
from toolstudio.providers.endpoint import KEY_PART_IN_ERRORS, LIMIT_FIELDS, ApiName, ModelEndpoint
from toolstudio.providers.failures import Failure, RequestFailed
from toolstudio.providers.messages import MessagesConversation
from toolstudio.providers.responses import ResponsesConversation
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import JsonObject, as_object

CONVERSATIONS: dict[ApiName, type[Conversation]] = {
    ApiName.CHAT: ChatConversation,
    ApiName.RESPONSES: ResponsesConversation,
    ApiName.MESSAGES: MessagesConversation,
}
# The timeout is for a reply of this many tokens. A longer one gets more time in proportion.
REPLY_TOKENS = 2_048
# In seconds. An endpoint that asks for a longer wait than this is not tried again.
LONGEST_WAIT = 300
_FIRST_WAIT = 0.5
_NEWER_LIMIT_FIELD = "max_completion_tokens"
# People paste the address from a vendor's curl example, and the SDKs add this part themselves.
_REQUEST_PATH = re.compile(r"(/chat/completions|(?<=/v1)/(responses|messages))$")


class ModelClient:
    def __init__(
        self,
        endpoint: ModelEndpoint,
        reply_tokens: int = REPLY_TOKENS,
        retries: int = 0,
        wait: Callable[[float], None] = time.sleep,
    ) -> None:
        """`wait` passes the time between two tries, and may raise to give up."""
        import httpx2

        from toolstudio.providers.transport import EndpointTransport

        self.endpoint, self._retries, self._wait = endpoint, retries, wait
        self.conversation = CONVERSATIONS[endpoint.api]
        self._most_tokens = endpoint.most_tokens(reply_tokens)
        is_newer = endpoint.api is ApiName.CHAT and _NEWER_LIMIT_FIELD in endpoint.fields
        self._limit_field = _NEWER_LIMIT_FIELD if is_newer else self.conversation.LIMIT_FIELD
        timeout = endpoint.timeout * reply_tokens / REPLY_TOKENS
        transport = EndpointTransport(endpoint, self.conversation.HEADERS, timeout)
        self._http = httpx2.Client(transport=transport, trust_env=False)
        self._sdk_options = {
            "base_url": _REQUEST_PATH.sub("", endpoint.address),
            "default_query": dict(endpoint.url.query_params()),
            # Without one, an SDK would look for a key of its own.
            "api_key": "added-by-the-transport",
            "http_client": self._http,
            "timeout": timeout,
            # The SDKs would retry an empty account, and would not wait out a long `Retry-After`.
            "max_retries": 0,
        }

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def next_turn(self, conversation: Conversation) -> ModelTurn:
        """Raises `RequestFailed`, with nothing of the key in what it says."""
        tries = 0
        while True:
            try:
                return conversation.read(self._send(conversation))
            except RequestFailed as error:
                if self._wants_newer_limit_field(error):
                    self._limit_field = _NEWER_LIMIT_FIELD
                    continue
                if (
                    error.retry_in is None
                    or error.retry_in > LONGEST_WAIT
                    or tries == self._retries
                ):
                    error.said = self.endpoint.redacted(error.said, KEY_PART_IN_ERRORS)
                    raise
                self._wait(error.retry_in or _FIRST_WAIT * 2**tries)
                tries += 1

    def _send(self, conversation: Conversation) -> JsonObject:
        added = {k: v for k, v in self.endpoint.fields.items() if k not in LIMIT_FIELDS}
        fields = added | {self._limit_field: self._most_tokens}
        text = conversation.send(self._sdk_options, self.endpoint.model, fields)
        try:
            return as_object(parse(text))
        except BadInput:
            raise RequestFailed(Failure.MALFORMED) from None

    def _wants_newer_limit_field(self, error: RequestFailed) -> bool:
        """OpenAI's reasoning models refuse `max_tokens` and name the other, behind any gateway."""
        return (
            self.endpoint.api is ApiName.CHAT
            and self._limit_field != _NEWER_LIMIT_FIELD
            and error.failure is Failure.STATUS
            and _NEWER_LIMIT_FIELD in error.said
        )
