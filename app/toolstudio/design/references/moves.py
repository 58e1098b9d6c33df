"""Finds where each field, error and example went when a tool's document changed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from toolstudio.design.edits import Operation, Rename
from toolstudio.design.tool import OUTPUT_SCHEMA, SCHEMA_POINTERS, TEXT_SCHEMA, schema_root
from toolstudio.schema import pointers
from toolstudio.schema.json_values import (
    ABSENT,
    Json,
    JsonObject,
    as_object,
    as_text,
    compact,
    same,
)
from toolstudio.schema.walk import DEFINITIONS, walk

# The objects whose keys are names that a person chose.
NAME_HOLDERS = ("properties", *DEFINITIONS, "errors", "examples")
# A result's schema moves between these two places when its format changes.
_OTHER_ROOT = {OUTPUT_SCHEMA: TEXT_SCHEMA, TEXT_SCHEMA: OUTPUT_SCHEMA}


class Moves:
    """What moved between two versions of a document.

    A form's edit says what it renamed. For any other change, such as typing in the JSON view, a
    call to the API or a restore, the two documents are compared.
    """

    def __init__(self, old: JsonObject, new: JsonObject, edit: Sequence[Operation] = ()) -> None:
        self.old, self.new = old, new
        self._renames = [operation for operation in edit if isinstance(operation, Rename)]
        self._places: dict[str, str | None] = {}
        self._successors: dict[tuple[str, str], dict[str, str]] = {}

    def follow(self, pointer: str) -> str:
        """A place that cannot be found keeps its pointer, in case it comes back."""
        if pointers.find(self.old, pointer) is ABSENT:
            parent = pointers.parent(pointer)
            return self.follow(parent) + pointer.removeprefix(parent)
        renamed = self._after_renames(pointer)
        if renamed != pointer and pointers.find(self.new, renamed) is not ABSENT:
            return renamed
        return self._find(pointer) or pointer

    @cached_property
    def renamed_fields(self) -> dict[str, str]:
        """The new pointer of each field that has another name now, by its old pointer."""
        changed = (root for root in SCHEMA_POINTERS if not self._is_unchanged(root))
        nodes = (node for root in changed for node in walk(pointers.find(self.old, root), root))
        fields = (node.pointer for node in nodes if node.is_field)
        gone = (at for at in fields if self._renames or pointers.find(self.new, at) is ABSENT)
        moved = {pointer: self.follow(pointer) for pointer in gone}
        return {
            old: new
            for old, new in moved.items()
            if _is_named(new) and pointers.last_key(new) != pointers.last_key(old)
        }

    def _is_unchanged(self, pointer: str) -> bool:
        return bool(pointers.find(self.old, pointer) == pointers.find(self.new, pointer))

    def _after_renames(self, pointer: str) -> str:
        for rename in self._renames:
            if pointers.is_within(pointer, rename.pointer):
                renamed = pointers.child(pointers.parent(rename.pointer), rename.to)
                pointer = renamed + pointer.removeprefix(rename.pointer)
        return pointer

    def _find(self, pointer: str) -> str | None:
        """Returns where the value at an old pointer is now, or None if it is gone."""
        if pointer not in self._places:
            self._places[pointer] = self._locate(pointer)
        return self._places[pointer]

    def _locate(self, pointer: str) -> str | None:
        if pointer == schema_root(pointer):
            roots = (pointer, _OTHER_ROOT.get(pointer, pointer))
            return next((at for at in roots if pointers.find(self.new, at) is not ABSENT), None)
        holder, key = pointers.parent(pointer), pointers.last_key(pointer)
        if (new_holder := self._find(holder)) is None:
            # A field that outlives its object keeps its name. Any other only looks like it.
            found = self._by_content(pointer)
            return (
                None if found and _is_named(pointer) and pointers.last_key(found) != key else found
            )
        place = pointers.child(new_holder, key)
        value, now = pointers.find(self.old, pointer), pointers.find(self.new, place)
        siblings = pointers.find(self.old, holder)
        # A position in a list still exists when its item has gone and a neighbour has moved up.
        if isinstance(siblings, list) and not same(value, now):
            was_edited = now is not ABSENT and now not in siblings
            return self._by_content(pointer) or (place if was_edited else None)
        if now is not ABSENT:
            return place
        if key in (successors := self._successors_in(holder, new_holder)):
            return pointers.child(new_holder, successors[key])
        return self._by_content(pointer)

    def _by_content(self, pointer: str) -> str | None:
        """Returns the one new place that holds the very same value."""
        value = pointers.find(self.old, pointer)
        # Many fields are no more than a type, so that alone does not show it is the same field.
        if _is_named(pointer) and as_object(value).keys() <= {"type"}:
            return None
        found = self._arrivals.get((schema_root(pointer), compact(value)), [])
        return found[0] if len(found) == 1 else None

    @cached_property
    def _arrivals(self) -> dict[tuple[str, str], list[str]]:
        """The places that hold something else than they did, by their root and their JSON."""
        found = defaultdict(list)
        for place, value in _changed_containers(self.old, self.new, ""):
            found[schema_root(place), compact(value)].append(place)
        return found

    def _successors_in(self, holder: str, new_holder: str) -> dict[str, str]:
        if (holder, new_holder) not in self._successors:
            old, new = pointers.find(self.old, holder), pointers.find(self.new, new_holder)
            holds_names = pointers.last_key(holder) in NAME_HOLDERS
            found = _successors(as_object(old), as_object(new)) if holds_names else {}
            self._successors[holder, new_holder] = found
        return self._successors[holder, new_holder]


def _successors(old: JsonObject, new: JsonObject) -> dict[str, str]:
    """Pairs each name that went with the new name that stands in its place and resembles it.

    Where several names changed at once, they may all have been replaced by unrelated fields. So
    each must then also have kept its content.
    """
    pairs = [
        (gone, fresh)
        for gone, fresh in zip(old, new, strict=False)
        if gone not in new and fresh not in old
        if _are_alike(as_object(old[gone]), as_object(new[fresh]))
    ]
    return {gone: fresh for gone, fresh in pairs if len(pairs) == 1 or old[gone] == new[fresh]}


def _are_alike(old: JsonObject, new: JsonObject) -> bool:
    """Whether the types are the same, and the descriptions share half of the shorter one's words.

    In doubt a field counts as replaced. That leaves a finding on whatever still names it, whereas a
    wrong guess would silently give its example values to another field.
    """
    first, second = (set(as_text(each.get("description")).lower().split()) for each in (old, new))
    shared, shorter = len(first & second), min(len(first), len(second))
    return old.get("type") == new.get("type") and 2 * shared >= shorter


def _is_named(pointer: str) -> bool:
    return pointers.last_key(pointers.parent(pointer)) in NAME_HOLDERS


def _changed_containers(old: Json, new: Json, pointer: str) -> Iterator[tuple[str, Json]]:
    if isinstance(new, dict | list) and new != old:
        yield pointer, new
        for key, member in new.items() if isinstance(new, dict) else enumerate(new):
            before = pointers.member(old, str(key))
            yield from _changed_containers(before, member, pointers.child(pointer, key))
