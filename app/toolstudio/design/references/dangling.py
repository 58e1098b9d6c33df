"""Lists the references in a design that name something which is not there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from toolstudio.design.links.uses import Use, linked_uses, uses_in
from toolstudio.design.notes import ToolNotes
from toolstudio.design.references.moves import NAME_HOLDERS
from toolstudio.design.references.prose import ASCII_WORD, NameChange, tool_texts
from toolstudio.design.references.values import unknown_keys
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import INPUT_SCHEMA, Tool, document_pointer
from toolstudio.runtime.notes import Outcome
from toolstudio.runtime.served_notes import result_schema
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, JsonObject, as_object


class Dangling(NamedTuple):
    pointer: str
    name: str


@dataclass(frozen=True, eq=False)
class ToolReferences:
    """What one tool names. Each part is worked out when first needed, and then kept."""

    tool: Tool

    @cached_property
    def name(self) -> str:
        return self.tool.name

    @cached_property
    def texts(self) -> dict[str, str]:
        return tool_texts(self.tool)

    @cached_property
    def name_changes(self) -> list[NameChange]:
        """A field that has been removed has no new name to offer."""
        return [
            NameChange(self.tool, former)
            for former in self.tool.notes.former_names
            if self.tool.name and pointers.find(self.tool.document, former.field) is not ABSENT
        ]

    @cached_property
    def field_names(self) -> frozenset[str]:
        return frozenset(node.name for node in self.tool.nodes() if node.is_field)

    @cached_property
    def uses(self) -> list[Use]:
        return uses_in(self.tool)

    @cached_property
    def linked_uses(self) -> list[Use]:
        return linked_uses(self.tool)

    @cached_property
    def words(self) -> frozenset[str]:
        """Those of its prose, by which a search for a name can pass over most tools."""
        return frozenset(ASCII_WORD.findall(" ".join(self.texts.values())))

    @property
    def input_schema(self) -> JsonObject:
        return as_object(pointers.find(self.tool.document, INPUT_SCHEMA))


def in_prompts(settings: ToolsetSettings, tools: Sequence[ToolReferences]) -> Iterator[Dangling]:
    prompts = settings.prompts
    by_name = {each.name: each for each in tools} if prompts else {}
    for position, prompt in enumerate(prompts):
        names = [name for name in (prompt.expect, *prompt.first) if name and name not in by_name]
        if prompt.arguments and prompt.expect in by_name:
            names += unknown_keys(by_name[prompt.expect].input_schema, prompt.arguments)
        for name in names:
            yield Dangling(pointers.child(ToolsetSettings.prompts.pointer, position), name)


def in_profiles(settings: ToolsetSettings, tools: Sequence[ToolReferences]) -> Iterator[Dangling]:
    profiles = settings.profiles
    by_name = {each.name: each for each in tools} if profiles else {}
    for profile in profiles:
        names = [name for name in profile.tools if name not in by_name]
        members = [name for name in profile.tools if name in by_name]
        for argument, pin in profile.pinned.items():
            renamed = pin.renamed
            if all(renamed.get(it, argument) not in by_name[it].field_names for it in members):
                names.append(argument)
        pointer = pointers.child(ToolsetSettings.profiles.pointer, profile.name)
        yield from (Dangling(pointer, name) for name in names)


def in_examples(tool: Tool) -> Iterator[Dangling]:
    """An example that is meant to be refused may well have an unknown argument."""
    for example in (each for each in tool.notes.examples if each.outcome is not Outcome.REFUSED):
        results = result_schema(tool.definition, tool.notes)[0] or {}
        names = unknown_keys(
            ToolReferences(tool).input_schema, example.arguments, only_accepted=True
        )
        for name in names + unknown_keys(results, example.result, only_accepted=True):
            yield Dangling(pointers.child(ToolNotes.examples.pointer, example.name), name)


def in_waivers(tool: Tool) -> Iterator[Dangling]:
    for position, waiver in enumerate(tool.notes.waivers):
        if name := first_missing_name(tool.document, document_pointer(waiver.pointer or "")):
            yield Dangling(pointers.child(ToolNotes.waivers.pointer, position), name)


def first_missing_name(document: JsonObject, pointer: str) -> str | None:
    """Returns the field, type, error or example on the way to `pointer` that is not there.

    A missing keyword, like a description that is yet to be written, does not count.
    """
    holder, value = "", document
    for key in pointers.keys(pointer):
        value = pointers.member(value, key)
        if value is ABSENT and holder in NAME_HOLDERS:
            return key
        # A field may itself be called `properties`, and then holds no names.
        holder = "" if holder in NAME_HOLDERS else key
    return None
