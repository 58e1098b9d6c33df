"""Finds the keys that stand for fields in a value, such as an example or a default."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from copy import deepcopy

from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json, JsonObject, as_list, as_object
from toolstudio.schema.resolver import ref_pointer, ref_target
from toolstudio.schema.walk import SAME_VALUE_KEYWORDS, Node, children


def rename_keys(root: JsonObject, value: Json, names: Mapping[str, str], at: str = "") -> Json:
    """Returns a copy of `value`, which the part of `root` at the pointer `at` describes.

    `names` has the new name of each renamed field, by the field's pointer in `root`. A key stays
    as it is where its new name is in use already.
    """
    copy = deepcopy(value)
    for holder, nodes in _objects(root, at, copy):
        renamed = {
            key: new
            for node in nodes
            for key in holder
            # A name that is being retyped in the JSON view is empty for a moment.
            if (new := names.get(pointers.child(f"{node.pointer}/properties", key))) is not None
            if new not in holder
        }
        members = {renamed.get(key, key): member for key, member in holder.items()}
        holder.clear()
        holder.update(members)
    return copy


def unknown_keys(root: JsonObject, value: Json, only_accepted: bool = False) -> list[str]:
    """Returns the keys in `value` that are no field, in objects that list their fields.

    With `only_accepted`, keys that the schema refuses are left to whatever reports that refusal.
    """
    found = []
    for holder, nodes in _objects(root, "", value):
        schemas = [node.schema for node in nodes]
        is_closed = any(each.get("additionalProperties") is False for each in schemas)
        if only_accepted and is_closed:
            continue
        if any("properties" in each for each in schemas) and not any(map(_takes_any_key, schemas)):
            fields = [as_object(schema.get("properties")) for schema in schemas]
            found += [key for key in holder if all(key not in each for each in fields)]
    return list(dict.fromkeys(found))


def _takes_any_key(schema: JsonObject) -> bool:
    return "patternProperties" in schema or schema.get("additionalProperties", False) is not False


def _objects(root: JsonObject, at: str, value: Json) -> list[tuple[JsonObject, list[Node]]]:
    """Returns each object within `value`, with all the schemas that describe it."""
    start = as_object(pointers.find(root, at))
    nodes: dict[int, dict[str, Node]] = defaultdict(dict)
    objects, pending = {}, [(Node(at, start, start), value)]
    while pending:
        node, part = pending.pop()
        if isinstance(part, dict | list) and node.pointer not in nodes[id(part)]:
            nodes[id(part)][node.pointer] = node
            pending += _parts_below(root, node, part)
            if isinstance(part, dict):
                objects[id(part)] = part
    return [(holder, list(nodes[key].values())) for key, holder in objects.items()]


def _parts_below(root: JsonObject, node: Node, part: Json) -> Iterator[tuple[Node, Json]]:
    if target := as_object(ref_target(root, node.schema)):
        yield Node(str(ref_pointer(node.schema)), target, target), part
    declared = as_object(node.schema.get("properties"))
    for child in children(node):
        position = pointers.last_key(child.pointer)
        if child.is_field:
            yield child, as_object(part).get(child.name)
        elif child.keyword in ("items", "prefixItems") and position.isdigit():
            yield child, pointers.member(part, position)
        elif child.keyword == "items":
            yield from ((child, item) for item in as_list(part))
        elif child.keyword == "additionalProperties":
            yield from ((child, v) for key, v in as_object(part).items() if key not in declared)
        elif child.keyword in SAME_VALUE_KEYWORDS:
            yield child, part
