"""Finds where a field went when its document changed.

It compares the two documents rather than reading the edit, so that it holds alike for a form, the
JSON view, the API, an undo and a restore.
"""

from collections.abc import Iterator

from toolstudio.design.renames import schema_root
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_object, same

_HOLD_NAMES = ("properties", "$defs", "definitions", "errors", "examples")


def follow_pointer(pointer: str, old: JsonObject, new: JsonObject) -> str:
    """A field that cannot be found keeps its pointer, in case it comes back."""
    if pointers.find(old, pointer) is ABSENT:
        return pointer
    parts = pointer.split("/")
    for length in range(4, len(parts) + 1):
        start = "/".join(parts[:length])
        if _has_left(start, old, new) and (place := _new_place(start, old, new)):
            return place + pointer.removeprefix(start)
    return pointer


def _has_left(pointer: str, old: JsonObject, new: JsonObject) -> bool:
    value = pointers.find(new, pointer)
    # A position in a list still exists when its item has moved.
    is_item = isinstance(pointers.find(old, pointers.parent(pointer)), list)
    return value is ABSENT or (is_item and not same(value, pointers.find(old, pointer)))


def _new_place(pointer: str, old: JsonObject, new: JsonObject) -> str | None:
    value, root = pointers.find(old, pointer), schema_root(pointer)
    arrivals = [
        place
        for place, found in _containers(pointers.find(new, root), root)
        if found == value and pointers.find(old, place) != value
    ]
    # Many fields are no more than a type, so that alone does not say that it is the same field.
    is_plain_field = _is_named(pointer) and as_object(value).keys() <= {"type"}
    return (
        arrivals[0] if len(arrivals) == 1 and not is_plain_field else _successor(pointer, old, new)
    )


def _is_named(pointer: str) -> bool:
    return pointers.last_key(pointers.parent(pointer)) in _HOLD_NAMES


def _successor(pointer: str, old: JsonObject, new: JsonObject) -> str | None:
    """The one new name that stands where the old one stood, with the same type."""
    holder, key = pointers.parent(pointer), pointers.last_key(pointer)
    before, after = pointers.find(old, holder), pointers.find(new, holder)
    if not (_is_named(pointer) and isinstance(before, dict) and isinstance(after, dict)):
        return None
    replaced = [pair for pair in zip(before, after, strict=False) if pair[0] != pair[1]]
    match replaced:
        case [(gone, fresh)] if gone == key and fresh not in before:
            is_alike = as_object(before[gone]).get("type") == as_object(after[fresh]).get("type")
            return pointers.child(holder, fresh) if is_alike else None
    return None


def _containers(value: Json, pointer: str) -> Iterator[tuple[str, Json]]:
    if isinstance(value, dict | list):
        yield pointer, value
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _containers(member, pointers.child(pointer, key))
