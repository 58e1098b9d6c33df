"""Gives a field one name in all three versions of a tool, so that a rename is no conflict."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from toolstudio.design import renames
from toolstudio.design.edits import Edit, apply
from toolstudio.design.references.follow import follow_in_notes
from toolstudio.design.references.moves import Moves
from toolstudio.design.tool import INPUT_SCHEMA, Tool, schema_root
from toolstudio.errors import StudioError
from toolstudio.runtime.binding import Binding, source_of
from toolstudio.schema import pointers
from toolstudio.schema.walk import Node


def renamed_fields(base: Tool, changed: Tool) -> dict[str, str]:
    """Returns the new name of each field that seems renamed, by its pointer in `base`."""
    moved = Moves(base.document, changed.document).renamed_fields
    return {old: pointers.last_key(new) for old, new in moved.items()}


def renamed_in_studio(base: Tool, ours: Tool) -> dict[str, str]:
    """A binding knows what each field stands for, however much the field was rewritten."""
    if not (base.notes.draft_binding.stored and ours.notes.draft_binding.stored):
        return renamed_fields(base, ours)
    # Two fields of a result may come from one place.
    names = defaultdict(list)
    for target, node in _fields_by_target(ours):
        names[target].append(node.name)
    return {
        node.pointer: names[target][0]
        for target, node in _fields_by_target(base)
        if names[target] and node.name not in names[target]
    }


def _fields_by_target(tool: Tool) -> Iterator[tuple[str, Node]]:
    """Yields each field with the pointer that it would have under its target's own names."""
    binding, targets = tool.notes.draft_binding, {}
    for node in tool.nodes():
        if node.parent is None:
            targets[node.pointer] = node.pointer
            continue
        above = node.parent.pointer
        step = _target_of(node, binding) if node.is_field else node.pointer.removeprefix(above)
        targets[node.pointer] = f"{targets[above]} {step}"
        if node.is_field:
            yield targets[node.pointer], node


def _target_of(field: Node, binding: Binding) -> str:
    root = schema_root(field.pointer)
    at = field.pointer.removeprefix(root)
    if root != INPUT_SCHEMA:
        return source_of(binding.sources, field.name, [at]) or at
    if pointers.parent(at) == "/properties" and (place := binding.arguments.get(field.name)):
        return f"{place.location} {place.name}"
    return binding.names.get(at, field.name)


def with_fields_renamed(tool: Tool, names: dict[str, str]) -> Tool:
    """`names` are by pointer. One that is taken, or whose field is not there, is passed over."""
    document = tool.document
    done: Edit = []
    given_up = {*map(pointers.last_key, names)}
    # Inner fields go first, while their pointers hold. A name must be given up before it is taken.
    for pointer in sorted(names, key=lambda at: (-at.count("/"), names[at] in given_up)):
        with suppress(StudioError):
            edit = renames.rename(document, pointer, names[pointer])
            document, _ = apply(document, edit)
            done += edit
    renamed = Tool.from_document(document, tool.id)
    return follow_in_notes(renamed, Moves(tool.document, document, done)) if done else tool


def pointer_after(pointer: str, names: dict[str, str]) -> str:
    """Returns where a field is once these fields, which may hold it, have been renamed."""
    if not pointer:
        return pointer
    key = names.get(pointer, pointers.last_key(pointer))
    return pointers.child(pointer_after(pointers.parent(pointer), names), key)
