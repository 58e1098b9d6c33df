"""Golden prompts: requests that a user might make, each with the tool that should answer it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from toolstudio.design.edits import TargetRemoved
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import Json, JsonObject, as_list, as_object, as_text, same


class PromptKind(StrEnum):
    DIRECT = "direct"
    INDIRECT = "indirect"
    NEGATIVE = "negative"
    UNASSIGNED = "unassigned"


KINDS = {
    PromptKind.DIRECT: Message("Direct"),
    PromptKind.INDIRECT: Message("Indirect"),
    PromptKind.NEGATIVE: Message("Negative"),
    PromptKind.UNASSIGNED: Message("Unassigned"),
}
IS_DIRECT: dict[str, bool] = {PromptKind.DIRECT: True, PromptKind.INDIRECT: False}


@dataclass(frozen=True)
class Prompt:
    text: str
    # None when no tool should be called, and while the prompt is unassigned.
    expect: str | None = None
    # None if that was not said.
    is_direct: bool | None = None
    # Those that the call must have. It may have more.
    arguments: JsonObject | None = None
    # Tools that may rightly be called before the expected one, such as a look-up.
    first: tuple[str, ...] = ()
    # The JSON that it was read from, with any keys that the studio does not know.
    stored: Json = field(default=None, compare=False, repr=False)
    # Whether its author left the tool blank, which is not the same as saying that there is none.
    is_tool_blank: bool = field(default=False, compare=False)
    # Whether nobody has decided yet what should answer it. No answer is then right or wrong.
    is_unassigned: bool = False

    @classmethod
    def read(cls, stored: Json) -> "Prompt":
        members = as_object(stored)
        expect, kind = as_text(members.get("expect")) or None, as_text(members.get("kind"))
        return cls(
            as_text(members.get("text", stored)),
            expect,
            IS_DIRECT.get(kind),
            as_object(members.get("arguments")) or None,
            tuple(name for name in as_list(members.get("first")) if isinstance(name, str)),
            stored,
            is_unassigned=expect is None and kind == PromptKind.UNASSIGNED,
        )

    def merged_with(self, old: "Prompt") -> "Prompt":
        """Fills what this prompt leaves blank from `old`, as far as that still applies."""
        is_direct = old.is_direct if self.is_direct is None else self.is_direct
        if self.expect != old.expect and not self.is_tool_blank:
            return replace(self, is_direct=is_direct)
        arguments, first = self.arguments or old.arguments, self.first or old.first
        is_unassigned = old.is_unassigned if self.is_tool_blank else self.is_unassigned
        return Prompt(
            self.text, old.expect, is_direct, arguments, first, is_unassigned=is_unassigned
        )

    def written(self, over: "Prompt | None" = None) -> "Prompt":
        """Returns it ready to store. Unknown keys of the prompt that it replaces are kept."""
        optional = {"arguments": self.arguments, "first": list(self.first)}
        members = {"text": self.text, "expect": self.expect, "kind": self.kind.value} | optional
        merged = members | as_object(over and over.stored) | members
        kept = {key: value for key, value in merged.items() if value or key not in optional}
        return replace(self, stored=kept)

    def with_tools_renamed(self, new_names: Mapping[str, str]) -> "Prompt":
        changed: JsonObject = {}
        if self.expect and self.expect in new_names:
            changed["expect"] = new_names[self.expect]
        if not new_names.keys().isdisjoint(self.first):
            changed["first"] = [new_names.get(name, name) for name in self.first]
        return Prompt.read(self.stored | changed) if changed else self

    def with_arguments(self, arguments: JsonObject) -> "Prompt":
        return Prompt.read(self.stored | {"arguments": arguments})

    @property
    def kind(self) -> PromptKind:
        if self.expect is None:
            return PromptKind.UNASSIGNED if self.is_unassigned else PromptKind.NEGATIVE
        return PromptKind.DIRECT if self.is_direct else PromptKind.INDIRECT

    @property
    def acceptable(self) -> frozenset[str]:
        return frozenset((self.expect, *self.first) if self.expect else ())


def with_added(stored: list[Prompt], prompts: list[Prompt]) -> list[Prompt]:
    """One with the same text is updated, so a sheet can be exported, edited and imported again."""
    by_text: dict[str, Prompt] = {}
    for prompt in prompts:
        if by_text.setdefault(prompt.text, prompt) != prompt:
            message = Message("“{text}” is there twice, with different answers.", text=prompt.text)
            raise BadInput(message)
    kept = [
        by_text[old.text].merged_with(old).written(old) if old.text in by_text else old
        for old in stored
    ]
    known = {old.text for old in stored}
    return kept + [new.written() for text, new in by_text.items() if text not in known]


def with_replaced(stored: list[Prompt], seen: Json, prompt: Prompt) -> list[Prompt]:
    """A prompt is known by what its author saw, since others may have moved it meanwhile."""
    position = next((index for index, each in enumerate(stored) if same(each.stored, seen)), None)
    if position is None:
        raise TargetRemoved
    if prompt.text in {each.text for each in stored} - {stored[position].text}:
        raise BadInput(Message("Another question has that text already."))
    return [*stored[:position], prompt.written(stored[position]), *stored[position + 1 :]]
