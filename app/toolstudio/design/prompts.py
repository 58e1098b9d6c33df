"""Golden prompts: requests that a user might make, each with the tool that should answer it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum

from toolstudio.design.settings import ToolsetSettings
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import Json, JsonObject, as_list, as_object, as_text

KEY = "goldenPrompts"


class PromptKind(StrEnum):
    DIRECT = "direct"
    INDIRECT = "indirect"
    NEGATIVE = "negative"


KINDS = {
    PromptKind.DIRECT: Message("Direct"),
    PromptKind.INDIRECT: Message("Indirect"),
    PromptKind.NEGATIVE: Message("Negative"),
}
IS_DIRECT: dict[str, bool] = {PromptKind.DIRECT: True, PromptKind.INDIRECT: False}


@dataclass(frozen=True)
class Prompt:
    text: str
    # None when no tool should be called.
    expect: str | None = None
    # None if that was not said.
    is_direct: bool | None = None
    # Those that the call must have. It may have more.
    arguments: JsonObject | None = None
    # Tools that may rightly be called before the expected one, such as a look-up.
    first: tuple[str, ...] = ()

    @classmethod
    def read(cls, stored: Json) -> "Prompt":
        members = as_object(stored)
        return cls(
            as_text(members.get("text", stored)),
            as_text(members.get("expect")) or None,
            IS_DIRECT.get(as_text(members.get("kind"))),
            as_object(members.get("arguments")) or None,
            tuple(name for name in as_list(members.get("first")) if isinstance(name, str)),
        )

    def merged_with(self, old: "Prompt") -> "Prompt":
        """What this leaves blank stays as it was, as far as it still applies."""
        is_direct = old.is_direct if self.is_direct is None else self.is_direct
        if self.expect != old.expect:
            return replace(self, is_direct=is_direct)
        arguments, first = self.arguments or old.arguments, self.first or old.first
        return Prompt(self.text, self.expect, is_direct, arguments, first)

    def to_stored(self, stored: Json = None) -> JsonObject:
        """Members that only `stored` knows are kept."""
        optional = {"arguments": self.arguments, "first": list(self.first)}
        members = {"text": self.text, "expect": self.expect, "kind": self.kind.value} | optional
        merged = members | as_object(stored) | members
        return {key: value for key, value in merged.items() if value or key not in optional}

    @property
    def kind(self) -> PromptKind:
        if self.expect is None:
            return PromptKind.NEGATIVE
        return PromptKind.DIRECT if self.is_direct else PromptKind.INDIRECT

    @property
    def acceptable(self) -> frozenset[str]:
        return frozenset((self.expect, *self.first) if self.expect else ())


def prompts_of(settings: ToolsetSettings) -> list[Prompt]:
    return list(map(Prompt.read, as_list(settings.fields.get(KEY))))


def with_tool_renamed(fields: JsonObject, old: str, new: str) -> JsonObject:
    """A toolset's own fields, with its prompts following a tool's new name."""

    def followed(stored: Json) -> Json:
        prompt = Prompt.read(stored)
        if as_object(stored).get("expect") == old:
            stored = stored | {"expect": new}
        if old in prompt.first:
            stored = stored | {"first": [new if name == old else name for name in prompt.first]}
        return stored

    return _with_each(fields, followed)


def with_argument_renamed(fields: JsonObject, tool: str, old: str, new: str) -> JsonObject:
    def followed(stored: Json) -> Json:
        prompt = Prompt.read(stored)
        if prompt.expect != tool or not prompt.arguments or new in prompt.arguments:
            return stored
        return stored | {
            "arguments": {new if k == old else k: v for k, v in prompt.arguments.items()}
        }

    return _with_each(fields, followed)


def _with_each(fields: JsonObject, change: Callable[[Json], Json]) -> JsonObject:
    stored = as_list(fields.get(KEY))
    return fields | {KEY: list(map(change, stored))} if stored else fields
