"""A tool's notes: what its design says that MCP has no field for."""

from enum import StrEnum

from toolstudio.runtime.binding import Binding
from toolstudio.runtime.served_notes import DesignedCase, ServedNotes
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, as_object, as_text, compact
from toolstudio.schema.model import (
    JsonModel,
    Member,
    as_stripped,
    as_texts,
    as_texts_by_key,
    list_of,
    one_of,
)


class Effect(StrEnum):
    READS = "reads"
    REVERSIBLE = "reversible"
    HARD_TO_UNDO = "hard_to_undo"


class Waiver(JsonModel):
    whole_toolset = False

    rule = Member("rule", as_text)
    reason = Member("reason", as_stripped)
    # The place of the one finding that is waived. None waives the rule wherever it applies.
    pointer = Member("pointer", lambda value: None if value is ABSENT else as_text(value))

    @classmethod
    def of(cls, rule: str, reason: str = "", pointer: str | None = None) -> "Waiver":
        place = {} if pointer is None else {"pointer": pointer}
        return cls().replace(rule=rule, **place, reason=reason.strip())

    def __hash__(self) -> int:
        return hash((self.rule, self.pointer))


class ToolsetWaiver(Waiver):
    """A waiver in the toolset's settings, which holds for all its tools."""

    whole_toolset = True


class FormerName(JsonModel):
    """A name that the tool or one of its fields has given up, and that prose may still mention."""

    name = Member("name", as_text)
    # The pointer of the field as it is now. Empty for the tool itself.
    field = Member("field", as_text)
    # While a tool's name is retyped as JSON it may be empty, or another tool's. Golden prompts then
    # wait under the last name that was the tool's alone.
    is_in_prompts = Member("inPrompts", lambda value: value is True)

    @classmethod
    def of(cls, name: str, field: str = "") -> "FormerName":
        return cls().replace(name=name, field=field) if field else cls().replace(name=name)


class ToolNotes(ServedNotes):
    effect = Member("effect", one_of(Effect, None))
    # How each guard is built, by its key in `effects.GUARDS`.
    guards = Member("guards", as_texts_by_key)
    # Why each hint is true, by the hint's name.
    justifications = Member("justifications", as_texts_by_key)
    # What a user must be able to learn from a result.
    questions = Member("questions", as_texts)
    # In words, what a handler that is written by hand should call.
    upstream = Member("upstream", as_text)
    # A result may be shaped before there is an operation to call, so this is not always `binding`.
    draft_binding = Member("binding", lambda value: Binding(as_object(value)))
    waivers = Member("waivers", list_of(Waiver))
    former_names = Member("formerNames", list_of(FormerName))
    # The id of each argument's or error's link, by a pointer like a waiver's. See `design/links`.
    links = Member("links", as_texts_by_key)

    @property
    def has_target(self) -> bool:
        """Whether the tool calls an HTTP operation or another server's tool, and not a handler."""
        return bool(self.binding or self.draft_binding.tool or self.draft_binding.cases)

    @property
    def operation(self) -> str:
        """The HTTP method and path that the tool stands for, if any."""
        operations = (f"{each.method} {each.path}" for each in Binding(self.binding).targets)
        return ", ".join(dict.fromkeys(operations)) if self.binding else self.upstream

    def with_former_names(self, names: list[FormerName]) -> "ToolNotes":
        """Without any, the key is left out, so that most design files never show it."""
        notes = self.replace(
            former_names=list({compact(each.stored): each.stored for each in names}.values())
        )
        if not names:
            del notes.stored[ToolNotes.former_names.key]
        return notes

    def with_links(self, links: dict[str, str]) -> "ToolNotes":
        """Without any, the key is left out."""
        notes = self.replace(links=links)
        if not links:
            del notes.stored[ToolNotes.links.key]
        return notes

    def error_texts(self) -> dict[str, str]:
        """Returns the sentences of every error exactly as they are stored, by their pointer."""
        cases = as_object(self.stored.get(ToolNotes.errors.key))
        return {
            f"{pointers.child(ToolNotes.errors.pointer, code)}/{member.key}": text
            for code, case in cases.items()
            for member in (DesignedCase.wrong, DesignedCase.right, DesignedCase.next_step)
            if (text := as_text(as_object(case).get(member.key)))
        }
