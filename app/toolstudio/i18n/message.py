"""Text for a person, before it is translated."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True, init=False, slots=True)
class Message:
    """Text for a person, kept as data until we know their language.

    `text` is the English wording and the key of its translation. Backticks mark code, and
    `{name}` takes a value, which may be another message.
    """

    text: str
    values: Mapping[str, object]

    def __init__(self, text: str, /, **values: object) -> None:
        object.__setattr__(self, "text", text)
        object.__setattr__(self, "values", values)

    def with_values(self, values: Mapping[str, object]) -> "Message":
        return Message(self.text, **values)

    def __str__(self) -> str:
        return self.text.format_map(self.values)


# Words a message in someone's language.
Translate = Callable[[Message], str]
