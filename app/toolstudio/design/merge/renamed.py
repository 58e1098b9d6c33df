"""Finds the fields and `$defs` entries that one side renamed. Each is given by its old pointer."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator

from toolstudio.design.bindings.server_tool import renamed_at_server
from toolstudio.design.merge.field_names import sibling
from toolstudio.design.references.moves import Moves
from toolstudio.design.tool import INPUT_SCHEMA, Tool, schema_root
from toolstudio.runtime.binding import Binding, source_of
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, JsonObject, as_object
from toolstudio.schema.resolver import ref_pointer
from toolstudio.schema.walk import DEFINITIONS, Node


def renamed_definitions(base: Tool, changed: Tool) -> dict[str, str]:
    """An entry was renamed if it is gone, and what referred to it now refers to a new one."""
    old, new = base.document, changed.document
    moves, names = Moves(old, new), {}
    for node in base.nodes():
        root, was = schema_root(node.pointer), ref_pointer(node.schema)
        if not was or pointers.parent(was)[1:] not in DEFINITIONS:
            continue
        if pointers.find(new, root + was) is not ABSENT:
            continue
        now = ref_pointer(as_object(pointers.find(new, moves.follow(node.pointer))))
        is_sibling = now and pointers.parent(now) == pointers.parent(was)
        if now and is_sibling and pointers.find(old, root + now) is ABSENT:
            names[root + was] = pointers.last_key(now)
    return names


def renamed_in_file(
    base: Tool, theirs: Tool, in_studio: dict[str, str], pinned: Container[str]
) -> dict[str, str]:
    """Where the studio renamed or pinned a field, a guess needs more than a type and a position.

    A wrong one would send that field's values to another, under a name that does not show it.
    """
    adopted = _adopted(base.document, theirs.document, in_studio)
    taken = {sibling(at, name) for at, name in adopted.items()}
    guessed = {
        at: name
        for at, name in _guessed(base, theirs).items()
        if sibling(at, name) not in taken
        if not (at in in_studio or at in pinned) or _is_recognisable(base.document, at, name)
    }
    return guessed | adopted


def _adopted(old: JsonObject, new: JsonObject, in_studio: dict[str, str]) -> dict[str, str]:
    """Returns the studio's renames that someone has repeated in the code."""
    old_places = {sibling(at, name): at for at, name in in_studio.items()}
    # If the file had a name already, that field is one that the studio removed.
    listed = {
        at
        for at in (*old_places, *in_studio)
        if pointers.find(new, at) is not ABSENT
        if at in in_studio or pointers.find(old, at) is ABSENT
    }
    return {old_places[at]: pointers.last_key(at) for at in renamed_at_server(old_places, listed)}


def _is_recognisable(document: JsonObject, pointer: str, new_name: str) -> bool:
    """Whether it has a description, which a guess compares, or one name is part of the other."""
    old, new = (re.sub(r"[\W_]", "", it.lower()) for it in (pointers.last_key(pointer), new_name))
    is_described = "description" in as_object(pointers.find(document, pointer))
    return is_described or old in new or new in old


def _guessed(base: Tool, changed: Tool) -> dict[str, str]:
    moved = Moves(base.document, changed.document).renamed_fields
    return {old: pointers.last_key(new) for old, new in moved.items()}


def renamed_in_studio(base: Tool, ours: Tool) -> dict[str, str]:
    """A binding knows what each field stands for, however much the field was rewritten."""
    if not (base.notes.draft_binding.stored and ours.notes.draft_binding.stored):
        return _guessed(base, ours)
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
