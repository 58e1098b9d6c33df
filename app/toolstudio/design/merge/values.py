"""Merges three versions of a JSON value, field by field."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from toolstudio.design.references.moves import NAME_HOLDERS
from toolstudio.schema import pointers
from toolstudio.schema.json_values import (
    ABSENT,
    Json,
    JsonObject,
    as_list,
    as_object,
    canonical,
    same,
)

# Having none of these is the same as having an empty one, so removing it removes only its members.
_GROUPS = (*NAME_HOLDERS, "annotations", "_meta", "links", "profiles")
_VARIANT_LISTS = ("anyOf", "oneOf", "allOf", "prefixItems")


class Versions(NamedTuple):
    """Any of them may be `ABSENT`."""

    base: Json
    ours: Json
    theirs: Json

    def at(self, key: str) -> "Versions":
        return Versions(*(pointers.member(each, key) for each in self))

    def map(self, change: Callable[[Json], Json]) -> "Versions":
        return Versions(*map(change, self))


# Gets the pointer of a value that both sides changed, and returns the value to keep.
Settle: TypeAlias = Callable[[str, Versions], Json]


def is_equal(first: Json, second: Json) -> bool:
    """The order of keys does not count."""
    if first is ABSENT or second is ABSENT:
        return first is second
    return same(first, second) or canonical(first) == canonical(second)


@dataclass(frozen=True)
class ValueMerger:
    settle: Settle
    # For the lists whose items are merged one by one, what identifies an item, by the list's
    # pointer. Any other list is one value.
    identities: Mapping[str, Callable[[Json], str]] = field(default_factory=dict)

    def merge(self, versions: Versions, pointer: str = "", is_group: bool = False) -> Json:
        base, ours, theirs = versions
        if is_equal(theirs, base) or is_equal(theirs, ours):
            return ours
        if is_equal(ours, base):
            return _in_our_order(versions)
        if pointer in self.identities and _may_all_be(list, versions):
            return self._merge_items(versions, pointer)
        if _may_all_be(dict, versions) and (is_group or ABSENT not in (ours, theirs)):
            members = self._merge_members(versions, pointer, is_group)
            return members or (ABSENT if ABSENT in (ours, theirs) else {})
        if pointers.last_key(pointer) in _VARIANT_LISTS and _are_lists_of_one_length(versions):
            return [self.merge(versions.at(str(n)), f"{pointer}/{n}") for n in range(len(ours))]
        return self.settle(pointer, versions)

    def _merge_members(self, versions: Versions, pointer: str, is_group: bool) -> JsonObject:
        """In a group the keys are people's names, and so `required` is no keyword there."""
        merged = dict(as_object(versions.ours) | as_object(versions.theirs))
        has_required = not is_group and any(map(as_list, versions.at("required")))
        for key in (key for key in merged if not (has_required and key == "required")):
            inner = pointers.child(pointer, key)
            merged[key] = self.merge(versions.at(key), inner, not is_group and key in _GROUPS)
        if has_required:
            merged["required"] = _merge_required(versions, as_object(merged.get("properties")))
        return {key: value for key, value in merged.items() if value is not ABSENT}

    def _merge_items(self, versions: Versions, pointer: str) -> list[Json]:
        identify = self.identities[pointer]
        by_identity = versions.map(lambda items: _keyed(as_list(items), identify))
        return list(self._merge_members(by_identity, pointer, is_group=True).values())


def _in_our_order(versions: Versions) -> Json:
    """Returns theirs, where ours differs from the base only in the order of keys."""
    base, ours, theirs = versions
    if not all(isinstance(each, dict) for each in versions):
        return theirs
    order = theirs if [*ours] == [*base] else ours | theirs
    return {key: _in_our_order(versions.at(key)) for key in order if key in theirs}


def _may_all_be(kind: type, versions: Versions) -> bool:
    return all(each is ABSENT or isinstance(each, kind) for each in versions)


def _are_lists_of_one_length(versions: Versions) -> bool:
    return all(isinstance(each, list) for each in versions) and len({*map(len, versions)}) == 1


def _keyed(items: list[Json], identify: Callable[[Json], str]) -> JsonObject:
    """A draft may list one thing twice, and must not lose either."""
    keyed: JsonObject = {}
    for position, item in enumerate(items):
        identity = identify(item)
        keyed[f"{identity} {position}" if identity in keyed else identity] = item
    return keyed


def _merge_required(schemas: Versions, fields: JsonObject) -> Json:
    """Whether a field is required is decided for each field apart, so it never conflicts."""
    listed = schemas.at("required").map(lambda names: {canonical(n): n for n in as_list(names)})
    declared = schemas.at("properties").map(lambda each: {*map(canonical, as_object(each))})
    left = {*map(canonical, fields)}

    def is_required(name: str) -> bool:
        base, ours, theirs = (name in each for each in listed)
        in_ours, in_theirs = name in declared.ours, name in declared.theirs
        if name not in left and (in_ours or in_theirs):
            return False
        if in_ours != in_theirs:
            # The side that removed a field has no say in it, if the field stays after all.
            return ours if in_ours else theirs
        return theirs if ours == base else ours

    names = [name for key, name in (listed.ours | listed.theirs).items() if is_required(key)]
    return names or ABSENT
