"""Keeps a binding true when the fields and errors that it names are renamed or moved."""

from collections.abc import Callable, Mapping

from toolstudio.design.notes import ToolNotes
from toolstudio.design.references.moves import Moves
from toolstudio.design.responses.result_format import schema_pointer
from toolstudio.design.tool import INPUT_SCHEMA
from toolstudio.runtime.binding import Binding
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_object

_ARGUMENTS = f"{INPUT_SCHEMA}/properties"


def follow_in_binding(binding: Binding, moves: Moves) -> Binding:
    # One that came with the change, as in a restore, speaks of the new document already.
    if not binding.stored or binding.stored != pointers.find(moves.old, Binding.POINTER):
        return binding
    followed = {
        Binding.arguments.key: _arguments(binding, moves),
        Binding.names.key: _by_field(binding.names, moves, _input_root, lambda name: name),
        Binding.sources.key: _by_field(binding.sources, moves, schema_pointer, _own_key),
        Binding.errors.key: {
            status: pointers.last_key(moves.follow(pointers.child(ToolNotes.errors.pointer, code)))
            for status, code in binding.errors.items()
        },
    }
    merged = binding.stored | followed
    return Binding({key: each for key, each in merged.items() if each or key not in followed})


def _input_root(_: JsonObject) -> str:
    return INPUT_SCHEMA


def _own_key(name: str) -> str:
    return pointers.child("", name)


def _arguments(binding: Binding, moves: Moves) -> JsonObject:
    """A removed argument keeps its place, for an undo, until another argument takes its name."""
    places = as_object(binding.stored.get(Binding.arguments.key))
    new_names = {
        pointers.last_key(old): pointers.last_key(new)
        for old, new in moves.renamed_fields.items()
        if pointers.parent(old) == pointers.parent(new) == _ARGUMENTS
    }
    taken = {*new_names.values()} - new_names.keys()
    return {new_names.get(name, name): each for name, each in places.items() if name not in taken}


def _by_field(
    entries: Mapping[str, Json],
    moves: Moves,
    root_of: Callable[[JsonObject], str],
    implied: Callable[[str], str],
) -> JsonObject:
    """Follows entries that are listed by a field's pointer. `implied` is a field's without one."""
    old_root, new_root = root_of(moves.old), root_of(moves.new)
    renamed = {
        old.removeprefix(old_root): implied(pointers.last_key(old))
        for old in moves.renamed_fields
        if pointers.is_within(old, old_root) and pointers.parent(old) != _ARGUMENTS
    }
    # The entries of removed fields go first, so that a field which takes their place wins.
    ordered = sorted(
        (renamed | dict(entries)).items(),
        key=lambda entry: pointers.find(moves.old, old_root + entry[0]) is not ABSENT,
    )
    moved = {moves.follow(old_root + at).removeprefix(new_root): each for at, each in ordered}
    return {at: each for at, each in moved.items() if each != implied(pointers.last_key(at))}
