"""Edits: atomic lists of operations, each of which knows what its author saw and has an inverse."""

import pickle
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from toolstudio.errors import BadInput, Conflict
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, same

# Tells Pydantic, which encodes edits for the browser, that JSON has no way to write `ABSENT`.
_OMIT_IF_ABSENT = {"exclude_if": lambda value: value is ABSENT}


class ValueChanged(Conflict):
    """Someone else changed the value. `theirs` is what it is now."""

    def __init__(self, pointer: str, theirs: Json) -> None:
        super().__init__(Message("Someone else changed this in the meantime."))
        self.pointer = pointer
        self.theirs = theirs


class TargetRemoved(Conflict):
    def __init__(self) -> None:
        super().__init__(Message("Someone else renamed or removed this in the meantime."))


@dataclass(frozen=True)
class Put:
    """Set a value that was `seen`. From `ABSENT` that adds it, and to `ABSENT` it removes it."""

    pointer: str
    value: Json = field(default=ABSENT, metadata=_OMIT_IF_ABSENT)
    seen: Json = field(default=ABSENT, metadata=_OMIT_IF_ABSENT)
    # Where a new member goes among its object's keys. By default, last.
    position: int | None = None
    op: Literal["put"] = "put"


@dataclass(frozen=True)
class Rename:
    pointer: str
    to: str
    op: Literal["rename"] = "rename"


@dataclass(frozen=True)
class Move:
    """Reorder a member of an object or an item of an array."""

    pointer: str
    position: int
    # Only array items need this, since their pointer does not identify them.
    seen: Json = field(default=ABSENT, metadata=_OMIT_IF_ABSENT)
    op: Literal["move"] = "move"


Operation: TypeAlias = Put | Rename | Move
Edit: TypeAlias = list[Operation]
# Edits that succeed or fail together, each after the id of its tool or `TOOLSET`.
Changes: TypeAlias = list[tuple[str, Edit]]

# Stands for the toolset's settings wherever a tool's id is expected.
TOOLSET = ""
NOT_AN_EDIT = Message("That is not an edit.")


def put(document: JsonObject, pointer: str, value: Json) -> Put:
    """Returns the operation that replaces whatever `document` now holds at `pointer`."""
    return Put(pointer, value, pointers.find(document, pointer))


def copy_of(document: JsonObject) -> JsonObject:
    """A deep copy. For plain JSON this is several times as fast as `deepcopy`."""
    copy: JsonObject = pickle.loads(pickle.dumps(document))
    return copy


def without_blanks(members: JsonObject) -> JsonObject:
    return {key: value for key, value in members.items() if value}


def apply(document: JsonObject, edit: Edit) -> tuple[JsonObject, Edit]:
    """The edited document, and the edit that undoes it. `document` itself stays as it is."""
    edited = copy_of(document)
    return edited, apply_in_place(edited, edit)


def apply_in_place(edited: JsonObject, edit: Edit) -> Edit:
    inverse: Edit = []
    for operation in edit:
        container = pointers.find(edited, pointers.parent(operation.pointer))
        if not operation.pointer.startswith("/") or not isinstance(container, dict | list):
            raise TargetRemoved
        key = pointers.last_key(operation.pointer)
        match operation:
            case Put():
                inverse += _put(container, key, operation)
            case Rename():
                inverse += _rename(container, key, operation)
            case Move():
                inverse += _move(container, key, operation)
    return inverse[::-1]


def _put(container: JsonObject | list[Json], key: str, put: Put) -> Edit:
    inserts_item = isinstance(container, list) and put.seen is ABSENT
    current = ABSENT if inserts_item else pointers.member(container, key)
    # Two people who make the same change do not conflict.
    if same(current, put.value):
        return []
    if not same(current, put.seen):
        raise ValueChanged(put.pointer, current)
    if isinstance(container, dict) and current is not ABSENT and put.value is not ABSENT:
        container[key] = deepcopy(put.value)
        return [Put(put.pointer, current, put.value)]
    position = put.position if current is ABSENT else _take(container, key)
    if put.value is not ABSENT:
        _place(container, key, deepcopy(put.value), position)
    return [Put(put.pointer, current, put.value, position)]


def _rename(container: JsonObject | list[Json], key: str, rename: Rename) -> Edit:
    if not isinstance(container, dict) or key not in container:
        raise TargetRemoved
    if rename.to == key:
        return []
    if rename.to in container:
        raise BadInput(Message("The name `{name}` is already in use here.", name=rename.to))
    value = container[key]
    _place(container, rename.to, value, _take(container, key))
    return [Rename(pointers.child(pointers.parent(rename.pointer), rename.to), key)]


def _move(container: JsonObject | list[Json], key: str, move: Move) -> Edit:
    value = pointers.member(container, key)
    if value is ABSENT or (isinstance(container, list) and not same(value, move.seen)):
        raise TargetRemoved
    origin = _take(container, key)
    position = min(max(move.position, 0), len(container))
    new_key = key if isinstance(container, dict) else str(position)
    _place(container, new_key, value, position)
    return [Move(pointers.child(pointers.parent(move.pointer), new_key), origin, move.seen)]


def _take(container: JsonObject | list[Json], key: str) -> int:
    """Remove a member, and say where it stood."""
    if isinstance(container, list):
        del container[int(key)]
        return int(key)
    position = list(container).index(key)
    del container[key]
    return position


def _place(container: JsonObject | list[Json], key: str, value: Json, position: int | None) -> None:
    if isinstance(container, list):
        index = pointers.as_index(key)
        if index is None:
            raise TargetRemoved
        container.insert(index, value)
        return
    followers = [] if position is None else list(container)[position:]
    container[key] = value
    for follower in followers:
        container[follower] = container.pop(follower)


def edit_between(old: Json, new: Json, pointer: str) -> Edit:
    """An edit from `old` to `new` that touches only what differs, so other people's work stays."""
    if same(old, new):
        return []
    if isinstance(old, dict) and isinstance(new, dict) and _in_the_same_order(old, new):
        edit: Edit = [
            Put(pointers.child(pointer, key), ABSENT, old[key]) for key in old if key not in new
        ]
        for position, (key, value) in enumerate(new.items()):
            place = pointers.child(pointer, key)
            if key in old:
                edit += edit_between(old[key], value, place)
            else:
                edit.append(Put(place, value, ABSENT, position))
        return edit
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        changed = [index for index in range(len(old)) if not same(old[index], new[index])]
        # With more than one, items may have moved, and their positions no longer identify them.
        if len(changed) == 1:
            return edit_between(old[changed[0]], new[changed[0]], f"{pointer}/{changed[0]}")
    return [Put(pointer, new, old)]


def _in_the_same_order(old: JsonObject, new: JsonObject) -> bool:
    return [key for key in old if key in new] == [key for key in new if key in old]
