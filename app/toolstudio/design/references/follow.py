"""Brings the references that are data, and not prose, up to date after a tool has changed.

Prose is for a person to update. A name that prose still mentions is kept as a former name, so that
the update can be offered at any time.
"""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace

from toolstudio.design.edits import apply, put
from toolstudio.design.notes import FormerName, ToolNotes, Waiver
from toolstudio.design.prompts import Prompt
from toolstudio.design.references.bindings import follow_in_binding
from toolstudio.design.references.moves import Moves
from toolstudio.design.references.profiles import follow_in_profiles
from toolstudio.design.references.prose import NameChange, tool_texts
from toolstudio.design.references.values import rename_keys
from toolstudio.design.responses.result_format import schema_pointer
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import INPUT_SCHEMA, Tool, document_pointer, finding_pointer
from toolstudio.runtime.served_notes import Example
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, Json, as_object


def follow_in_notes(tool: Tool, moves: Moves) -> Tool:
    """Returns the changed tool with its notes following what moved."""
    followed = replace(tool, notes=deepcopy(tool.notes))
    for example in followed.notes.examples:
        _follow_in_example(example, moves)
    for waiver in followed.notes.waivers:
        _follow_in_waiver(waiver, moves)
    _follow_in_placeholders(followed, moves)
    if followed.notes.links:
        followed.notes.update(links=_followed_links(followed.notes, moves))
    if (binding := followed.notes.draft_binding).stored:
        followed.notes.update(binding=follow_in_binding(binding, moves).stored)
    return followed


def follow_in_arguments(arguments: Json, moves: Moves) -> Json:
    return _with_new_keys(arguments, INPUT_SCHEMA, moves)


def follow_in_prompt(prompt: Prompt, moves: Moves) -> Prompt:
    """`prompt` is one that expects the changed tool."""
    arguments = follow_in_arguments(prompt.arguments, moves)
    return prompt if arguments == prompt.arguments else prompt.with_arguments(arguments)


def follow_in_prompts(settings: ToolsetSettings, changed: Iterable[Moves]) -> ToolsetSettings:
    """Updates the test questions, and the profiles, for each of these changed tools."""
    moves = {Tool.from_document(each.old).name: each for each in changed}
    names = {name: Tool.from_document(each.new).name for name, each in moves.items()}

    def followed(prompt: Prompt) -> Prompt:
        own = moves.get(prompt.expect or "") if prompt.arguments else None
        return (follow_in_prompt(prompt, own) if own else prompt).with_tools_renamed(names)

    prompts = list(map(followed, settings.prompts))
    return follow_in_profiles(settings.with_prompts(prompts), moves, names)


def former_field_names(old: ToolNotes, moves: Moves) -> list[FormerName]:
    """Returns the former names that the fields had before the change, where they still apply."""
    followed = [(each.name, moves.follow(each.field)) for each in old.former_names if each.field]
    return [FormerName.of(name, at) for name, at in followed if name != pointers.last_key(at)]


def given_up_field_names(moves: Moves) -> list[FormerName]:
    return [FormerName.of(pointers.last_key(was), now) for was, now in moves.renamed_fields.items()]


def with_mentions_updated(tools: list[Tool], new_names: dict[str, str]) -> list[Tool]:
    """For tools that arrive together, some of which had to take a new name.

    The old name belongs to another tool where they arrive, so a mention that stayed would silently
    mean that one.
    """
    by_name = {tool.name: tool for tool in tools}
    changes = [NameChange(by_name[new], FormerName.of(old)) for old, new in new_names.items()]
    return [_updated(tool, changes) for tool in tools] if changes else tools


def _updated(tool: Tool, changes: list[NameChange]) -> Tool:
    texts, edited = tool_texts(tool), tool.document
    for change in changes:
        if updates := change.updates(texts):
            texts |= updates
            edited, _ = apply(edited, [put(edited, at, text) for at, text in updates.items()])
    return Tool.from_document(edited, tool.id)


def _with_new_keys(value: Json, root: str, moves: Moves) -> Json:
    names = {
        old.removeprefix(root): pointers.last_key(new)
        for old, new in moves.renamed_fields.items()
        if pointers.is_within(old, root)
    }
    return rename_keys(as_object(pointers.find(moves.old, root)), value, names) if names else value


def _follow_in_example(example: Example, moves: Moves) -> None:
    if example.arguments:
        example.update(arguments=follow_in_arguments(example.arguments, moves))
    if example.result:
        example.update(result=_with_new_keys(example.result, schema_pointer(moves.old), moves))
    error = pointers.child(ToolNotes.errors.pointer, example.error)
    if (moved := moves.follow(error)) != error:
        example.update(error=pointers.last_key(moved))


def _follow_in_waiver(waiver: Waiver, moves: Moves) -> None:
    # One that came with the change, as in a restore, points into the new document already.
    if waiver.pointer and waiver in Tool.from_document(moves.old).notes.waivers:
        waiver.update(pointer=finding_pointer(moves.follow(document_pointer(waiver.pointer))))


def _followed_links(notes: ToolNotes, moves: Moves) -> dict[str, str]:
    known = Tool.from_document(moves.old).notes.links
    moved, stayed = {}, {}
    for at, link in notes.links.items():
        pointer = document_pointer(at)
        was_there = pointers.find(moves.old, pointer) is not ABSENT
        # One that came with the change, as in a restore, points into the new document already.
        is_current = at not in known and pointers.find(moves.new, pointer) is not ABSENT
        if not is_current and (now := moves.follow(pointer)) != pointer:
            moved[finding_pointer(now)] = link
        # A field that takes a removed field's name does not take its link.
        elif is_current or was_there or pointer not in moves.renamed_fields.values():
            stayed[at] = link
    return stayed | moved


def _follow_in_placeholders(tool: Tool, moves: Moves) -> None:
    """An error quotes an argument as `{name}`."""
    for old, new in moves.renamed_fields.items():
        if pointers.parent(old) == f"{INPUT_SCHEMA}/properties":
            before, after = (f"{{{pointers.last_key(field)}}}" for field in (old, new))
            for pointer, text in tool.notes.error_texts().items():
                case = pointers.find(tool.document, pointers.parent(pointer))
                case[pointers.last_key(pointer)] = text.replace(before, after)
