"""Which model is asked, where, and how."""

import re
from base64 import b64encode
from enum import StrEnum
from typing import Annotated
from urllib.parse import unquote

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, HttpUrl, SecretStr

from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import JsonObject

# The three APIs' names for the most tokens that a reply may have.
LIMIT_FIELDS = ("max_tokens", "max_completion_tokens", "max_output_tokens")
# These would change what is asked, or make the reply arrive in another way.
_OWN_FIELDS = {
    *("model", "messages", "input", "system", "instructions", "tools", "tool_choice"),
    *("stream", "background", "conversation", "previous_response_id"),
}
# An error may quote a few characters of the key. In a model's words, so few are chance.
KEY_PART_IN_ERRORS, _KEY_PART = 4, 12
_LONGEST_KEPT = 2_000


class ApiName(StrEnum):
    CHAT = "chat"
    RESPONSES = "responses"
    MESSAGES = "messages"


API_LABELS = {
    ApiName.CHAT: "Chat Completions",
    ApiName.RESPONSES: "OpenAI Responses",
    ApiName.MESSAGES: "Anthropic Messages",
}


def _checked_fields(fields: JsonObject) -> JsonObject:
    for name in sorted(fields.keys() & _OWN_FIELDS):
        raise BadInput(Message("The studio sets the request field `{name}` itself.", name=name))
    for name in (name for name in LIMIT_FIELDS if name in fields):
        if type(fields[name]) is not int or fields[name] < 1:
            raise BadInput(Message("`{field}` must be a whole number.", field=name))
    return fields


def _checked_key(key: SecretStr) -> SecretStr:
    # The HTTP library would refuse any other header with an error that quotes it.
    if not re.fullmatch("[ -~]*", text := key.get_secret_value().strip()):
        raise BadInput(Message("The key has a character that no key has. Paste it again."))
    return SecretStr(text)


RequestFields = Annotated[JsonObject, AfterValidator(_checked_fields)]
ApiKey = Annotated[SecretStr, AfterValidator(_checked_key)]
Timeout = Annotated[float, Field(gt=0, le=3_600)]


class ModelEndpoint(BaseModel):
    model_config = ConfigDict(frozen=True)

    url: HttpUrl
    model: str = Field(min_length=1, max_length=200)
    key: ApiKey = SecretStr("")
    # None leaves the choice to the address.
    chosen_api: ApiName | None = None
    # Added to the body of every request.
    fields: RequestFields = {}
    timeout: Timeout = 60

    @property
    def api(self) -> ApiName:
        """OpenAI's newest models refuse tools on Chat Completions, which everyone else speaks."""
        own = {"api.openai.com": ApiName.RESPONSES, "api.anthropic.com": ApiName.MESSAGES}
        return self.chosen_api or own.get(self.url.host or "", ApiName.CHAT)

    @property
    def address(self) -> str:
        """The URL without any user name, password or query, so that it may be shown."""
        return re.sub("//[^/]*@", "//", re.split("[?#]", str(self.url))[0], count=1).rstrip("/")

    @property
    def destination(self) -> str:
        """What a person agrees to send a design to."""
        return f"{self.model} {self.address}"

    def most_tokens(self, usual: int) -> int:
        return next((int(self.fields[name]) for name in LIMIT_FIELDS if name in self.fields), usual)

    @property
    def authorization(self) -> dict[str, str]:
        if self.url.username:
            pair = unquote(f"{self.url.username}:{self.url.password or ''}")
            return {"Authorization": f"Basic {b64encode(pair.encode()).decode()}"}
        key = self.key.get_secret_value()
        return {"Authorization": f"Bearer {key}"} if key else {}

    def redacted(self, text: str, size: int = _KEY_PART, longest: int = _LONGEST_KEPT) -> str:
        """Shortens `text`, and hides every word that contains `size` characters of the key."""
        key = self.authorization.get("Authorization", "").partition(" ")[2]
        parts = {key[at : at + size] for at in range(len(key) - size + 1)}

        def masked(word: re.Match[str]) -> str:
            return "…" if any(part in word[0] for part in parts) else word[0]

        return re.sub(r'[^\s"\\]+', masked, text[: 2 * longest])[:longest].strip()
