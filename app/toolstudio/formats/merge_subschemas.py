"""Merges the parts of `allOf`, `anyOf` or `oneOf` into the schema that holds them."""

from collections import defaultdict
from copy import deepcopy
from functools import reduce

from toolstudio.design import limits
from toolstudio.design.naming import unused_name
from toolstudio.errors import TooLarge
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers, resolver
from toolstudio.schema.json_values import (
    Json,
    JsonObject,
    as_list,
    as_object,
    as_text,
    compact,
    inline,
)
from toolstudio.schema.resolver import ref_pointer, ref_to
from toolstudio.schema.shape import flatten
from toolstudio.schema.walk import DEFINITIONS, required_names, walk

_MOST_PARTS = 1_000


def merge(root: JsonObject, schema: JsonObject, keyword: str) -> None:
    """Removes `keyword` from `schema`, which then accepts at least all that it accepted before."""
    if len(as_list(schema[keyword])) > _MOST_PARTS:
        raise TooLarge(Message("At most 1,000 parts of `{key}` can be merged.", key=keyword))
    limits.check_expansion(
        sum(len(compact(flatten(root, as_object(p)))) for p in as_list(schema[keyword]))
    )
    _move_ref_targets(root, schema[keyword])
    parts = [deepcopy(flatten(root, as_object(part))) for part in as_list(schema.pop(keyword))]
    parts = [{k: v for k, v in part.items() if k not in DEFINITIONS} for part in parts]
    schema |= reduce(_intersect, parts if keyword == "allOf" else [_union(schema, parts)], schema)


def append_description(schema: JsonObject, sentence: str) -> None:
    schema["description"] = f"{as_text(schema.get('description'))} {sentence}".strip()


def _move_ref_targets(root: JsonObject, parts: Json) -> None:
    """Moves the targets of `$ref`s out of `parts` into `$defs`, before the parts are removed."""
    inside = {id(node.schema) for part in as_list(parts) for node in walk(part)}
    moved: dict[str, str] = {}
    shared: JsonObject = {}
    for node in walk(root):
        pointer = ref_pointer(node.schema)
        if pointer and id(target := pointers.find(root, pointer)) in inside:
            if pointer not in moved:
                taken = shared | as_object(root.get("$defs"))
                moved[pointer] = unused_name(pointers.last_key(pointer), taken)
                shared[moved[pointer]] = target
            node.schema["$ref"] = ref_to(pointers.child("/$defs", moved[pointer]))
    if shared:
        root["$defs"] = as_object(root.get("$defs")) | deepcopy(shared)


def _intersect(ours: JsonObject, theirs: JsonObject) -> JsonObject:
    return as_object(resolver.merge(ours, theirs, _describe_conflict))


def _describe_conflict(merged: JsonObject, key: str, value: Json) -> None:
    append_description(merged, f"({key}: {inline(value)})")


def _union(holder: JsonObject, parts: list[JsonObject]) -> JsonObject:
    """Returns the fields of all the alternatives, with a sentence on which of them go together."""
    demands = [required_names(part) for part in parts]
    required = set.intersection(*demands)
    joined: JsonObject = {"required": sorted(required)} if required else {}
    if fields := _union_fields(parts, as_object(holder.get("properties"))):
        joined["properties"] = fields
    choices = sorted(
        {", ".join(sorted(names - required - required_names(holder))) for names in demands}
    )
    if len(choices) > 1 and all(choices):
        append_description(joined, f"Give one of: {'; or '.join(choices)}.")
    return joined


def _union_fields(parts: list[JsonObject], own: JsonObject) -> JsonObject:
    versions: dict[str, list[Json]] = defaultdict(list)
    for part in parts:
        for name, declared in as_object(part.get("properties")).items():
            versions[name].append(declared)
    # An alternative that is silent on one of the holder's own fields leaves it free.
    narrowed = {
        name: list({inline(declared): declared for declared in each}.values())
        for name, each in versions.items()
        if name not in own or len(each) == len(parts)
    }
    return {name: {"anyOf": each} if each[1:] else each[0] for name, each in narrowed.items()}
