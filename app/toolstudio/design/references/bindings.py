"""Keeps a binding true when the fields and errors that it names are renamed or moved."""

from collections.abc import Callable, Collection, Mapping

from toolstudio.design.bindings.cases import with_each_target
from toolstudio.design.notes import ToolNotes
from toolstudio.design.references.moves import Moves
from toolstudio.design.responses.result_format import schema_pointer
from toolstudio.design.tool import INPUT_SCHEMA
from toolstudio.runtime.binding import Binding, own_key
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_object
from toolstudio.schema.walk import DEFINITIONS

_ARGUMENTS = f"{INPUT_SCHEMA}/properties"


def follow_in_binding(binding: Binding, moves: Moves) -> Binding:
    # One that came with the change, as in a restore, speaks of the new document already.
    if binding.stored != pointers.find(moves.old, Binding.POINTER):
        return binding
    return with_each_target(binding, lambda target: _followed(target, moves))


def _followed(binding: Binding, moves: Moves) -> Binding:
    result_roots = schema_pointer(moves.old), schema_pointer(moves.new)
    names = _by_field(binding.names, moves, (INPUT_SCHEMA, INPUT_SCHEMA), str)
    if binding.is_http:
        # An HTTP operation's own arguments are named by their places.
        names = {at: name for at, name in names.items() if pointers.parent(at) != "/properties"}
    sources = _by_field(binding.sources, moves, result_roots, own_key)
    followed: JsonObject = {
        Binding.arguments.key: _arguments(binding, moves),
        Binding.names.key: _without_implied(names, str),
        # Shaping lists every field, so that shaping again is never taken for a rename.
        Binding.sources.key: sources if binding.sample else _without_implied(sources, own_key),
        Binding.errors.key: {
            status: pointers.last_key(moves.follow(pointers.child(ToolNotes.errors.pointer, code)))
            for status, code in binding.errors.items()
        },
    }
    if binding.switch:
        followed |= _switch_members(binding, _renamed_arguments(moves))
    changed = {key: new for key, new in followed.items() if new != binding.stored.get(key, {})}
    merged = binding.stored | changed
    return Binding({key: each for key, each in merged.items() if each or key not in changed})


def note_wrapping(document: JsonObject, field: str, staying: Collection[str]) -> None:
    """Changes the document, whose whole result but for `staying` has moved into one field."""
    if not (binding := binding_in(document)).stored:
        return
    wrapper = pointers.child("/properties", field)
    unmoved = [*(f"/{key}" for key in DEFINITIONS), *(f"/properties{own_key(n)}" for n in staying)]

    def wrapped(target: Binding) -> Binding:
        sources = {
            at if any(pointers.is_within(at, each) for each in unmoved) else wrapper + at: source
            for at, source in target.sources.items()
        }
        return target.replace(sources=sources | {wrapper: ""})

    changed = with_each_target(binding, wrapped).stored
    binding.stored.clear()
    binding.stored.update(changed)


def note_computed(document: JsonObject, field: str) -> None:
    """Changes the document, whose result has a new field that does not come from the API."""
    if (binding := binding_in(document)).stored:
        binding.update(sources=binding.sources | {pointers.child("/properties", field): None})


def binding_in(document: JsonObject) -> Binding:
    """Returns a view of the document's own binding, so updating it changes the document."""
    return Binding(as_object(pointers.find(document, Binding.POINTER)))


def _renamed_arguments(moves: Moves) -> dict[str, str]:
    return {
        pointers.last_key(old): pointers.last_key(new)
        for old, new in moves.renamed_fields.items()
        if pointers.parent(old) == pointers.parent(new) == _ARGUMENTS
    }


def _switch_members(case: Binding, new_names: Mapping[str, str]) -> JsonObject:
    """As with places, a removed argument stays listed until another takes its name."""
    taken = {*new_names.values()} - new_names.keys()
    lists = {Binding.omits.key: case.omits, Binding.requires.key: case.requires}
    return {Binding.switch.key: new_names.get(case.switch, case.switch)} | {
        key: [new_names.get(name, name) for name in names if name not in taken]
        for key, names in lists.items()
        if names
    }


def _arguments(binding: Binding, moves: Moves) -> JsonObject:
    """A removed argument keeps its place, for an undo, until another argument takes its name."""
    places = as_object(binding.stored.get(Binding.arguments.key))
    new_names = _renamed_arguments(moves)
    taken = {*new_names.values()} - new_names.keys()
    return {new_names.get(name, name): each for name, each in places.items() if name not in taken}


def _by_field(
    entries: Mapping[str, Json], moves: Moves, roots: tuple[str, str], implied: Callable[[str], str]
) -> JsonObject:
    """Follows entries that are listed by a field's pointer. `implied` is a field's without one."""
    old_root, new_root = roots
    renamed = {
        old.removeprefix(old_root): implied(pointers.last_key(old))
        for old in moves.renamed_fields
        if pointers.is_within(old, old_root)
    }
    # The entries of removed fields go first, so that a field which takes their place wins.
    ordered = sorted(
        (renamed | dict(entries)).items(),
        key=lambda entry: pointers.find(moves.old, old_root + entry[0]) is not ABSENT,
    )
    return {moves.follow(old_root + at).removeprefix(new_root): each for at, each in ordered}


def _without_implied(entries: JsonObject, implied: Callable[[str], str]) -> JsonObject:
    return {at: each for at, each in entries.items() if each != implied(pointers.last_key(at))}
