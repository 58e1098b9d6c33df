"""Makes one of the tools into which a tool is split."""

from typing import NamedTuple

from toolstudio.analysis.text.words import sentences
from toolstudio.bulk.redesign import jobs, references
from toolstudio.design import edits, renames
from toolstudio.design.bindings.cases import joined, without_switch
from toolstudio.design.bindings.edits import with_pinned_argument
from toolstudio.design.bindings.gaps import unplaced_arguments
from toolstudio.design.bindings.pinning import input_schema, own_arguments
from toolstudio.design.notes import Effect
from toolstudio.design.responses.effects import set_effect
from toolstudio.design.tool import INPUT_SCHEMA, Tool
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.runtime.binding import Binding
from toolstudio.schema import pointers
from toolstudio.schema.definitions import without_unused_types
from toolstudio.schema.json_values import JsonObject, as_list, as_object, as_text, unquoted
from toolstudio.schema.walk import required_names


class SplitPart(NamedTuple):
    name: str
    values: list[str]
    description: str
    # The names of the arguments that it keeps.
    arguments: set[str]
    # None keeps the old tool's hints.
    effect: Effect | None

    def narrowed(self, members: JsonObject, switch: str) -> JsonObject:
        """Returns those that are its arguments. It needs the switch only for several values."""
        kept = self.arguments - {switch} | ({switch} if len(self.values) > 1 else set())
        return {name: each for name, each in members.items() if name in kept}


def part_tool(old: Tool, switch: str, part: SplitPart, notices: Notices) -> Tool:
    tool = references.editable(old)
    tool.definition.update(name=part.name, description=part.description)
    # The old title names all the jobs.
    tool.definition.pop("title", None)
    as_object(tool.definition.get("annotations")).pop("title", None)
    dropped = [name for name in own_arguments(old) if not part.narrowed({name: None}, switch)]
    for name in (name for name in dropped if name != switch):
        if name in required_names(input_schema(old)):
            notices.add(Message("`{name}` was required, and is left out.", name=name), part.name)
    _narrow_input(tool, switch, part, dropped)
    _narrow_notes(tool, old, switch, part)
    if old.notes.has_target:
        binding = _binding(old, switch, part, dropped)
        tool.notes.update(binding=binding.stored)
        if old.notes.draft_binding.switch == switch:
            _undo_merging(tool, old, part)
    if part.effect:
        edits.apply_in_place(tool.document, set_effect(tool.document, part.effect))
    return tool


def _narrow_input(tool: Tool, switch: str, part: SplitPart, dropped: list[str]) -> None:
    schema = input_schema(tool)
    if switch not in dropped:
        schema["properties"][switch] = _narrowed_switch(tool, switch, part.values)
        if "default" not in schema["properties"][switch] and switch not in required_names(schema):
            # Left out, it would mean the target's default, which may be another tool's job.
            schema["required"] = [switch, *as_list(schema.get("required"))]
    for name in dropped:
        pointer = pointers.child(f"{INPUT_SCHEMA}/properties", name)
        edits.apply_in_place(tool.document, renames.remove(tool.document, pointer))
    tool.definition["inputSchema"] = without_unused_types(schema)


def _narrowed_switch(tool: Tool, switch: str, values: list[str]) -> JsonObject:
    field, others = dict(jobs.field_of(tool, switch)), {*jobs.values_of(tool, switch)} - {*values}
    for key in (key for key in ("enum", "examples") if key in field):
        field[key] = [each for each in as_list(field[key]) if unquoted(each) in values]
    if unquoted(field.get("default")) not in values:
        field.pop("default", None)
    if lines := as_text(field.get("description")).splitlines():
        kept = (it for it in lines if not set() < jobs.listed_values(it) <= others)
        field["description"] = "\n".join(kept)
    return {key: each for key, each in field.items() if each not in ([], "")}


def _narrow_notes(tool: Tool, old: Tool, switch: str, part: SplitPart) -> None:
    default = jobs.field_of(old, switch).get("default")
    # An argument that the tool never had is what a refused example is about.
    examples = {
        example.name: example.replace(
            arguments={
                name: each
                for name, each in given.items()
                if name in own_arguments(tool) or name not in own_arguments(old)
            }
        ).stored
        for example in tool.notes.examples
        if unquoted((given := as_object(example.arguments)).get(switch, default)) in part.values
    }
    if switch not in own_arguments(tool):
        for pointer, text in tool.notes.error_texts().items():
            case = pointers.find(tool.document, pointers.parent(pointer))
            case[pointers.last_key(pointer)] = text.replace(f"{{{switch}}}", part.values[0])
    is_first = jobs.values_of(old, switch)[0] in part.values
    former = [each.stored for each in old.notes.former_names if each.field or is_first]
    notes = references.with_members(tool.notes, examples=examples, former_names=former)
    tool.notes.stored.clear()
    tool.notes.stored.update(notes.stored)


def _binding(old: Tool, switch: str, part: SplitPart, dropped: list[str]) -> Binding:
    binding = old.notes.draft_binding
    if binding.switch == switch:
        own = [target for target in binding.targets if target.when in part.values]
        if len(own) < len(part.values):
            raise BadInput(Message("Complete the binding of `{tool}` first.", tool=old.name))
        own = [it.replace(omits=[name for name in it.omits if name not in dropped]) for it in own]
        return joined(own) if len(own) > 1 else without_switch(own[0])
    if binding.switch in dropped:
        message = Message("Each new tool needs `{name}`, which says what it calls.")
        raise BadInput(message.with_values({"name": binding.switch}))
    if len(part.values) > 1:
        return binding
    choices = as_list(jobs.field_of(old, switch).get("enum"))
    value = next(each for each in choices if unquoted(each) == part.values[0])
    if old.notes.binding and switch in unplaced_arguments(old):
        raise BadInput(Message("Complete the binding of `{tool}` first.", tool=old.name))
    return with_pinned_argument(old, switch, value=value)


def _undo_merging(tool: Tool, old: Tool, part: SplitPart) -> None:
    """Changes `tool`, whose schema can say again what a merge had to put in words."""
    binding, schema = old.notes.draft_binding, input_schema(tool)
    cases = [each for each in binding.targets if each.when in part.values]
    if needed := [name for name in own_arguments(tool) if all(name in it.requires for it in cases)]:
        schema["required"] = [*dict.fromkeys([*as_list(schema.get("required")), *needed])]
    for field in map(as_object, own_arguments(tool).values() if len(cases) == 1 else ()):
        if (switch := f"`{binding.switch}`") in (text := as_text(field.get("description"))):
            field["description"] = " ".join(it for it in sentences(text) if switch not in it)
            if not field["description"]:
                del field["description"]
