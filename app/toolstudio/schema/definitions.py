"""Writes a schema's shared types out in place, and clears away those that nothing uses."""

from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json, JsonObject, as_object
from toolstudio.schema.resolver import ref_pointer
from toolstudio.schema.walk import DEFINITIONS, walk

# These say something about a value, and leave its checking to the schema beside them.
ANNOTATIONS = frozenset({"title", "description", "default", "examples", "deprecated"})
# With any of these, a schema's parts cannot be moved or judged by their pointers alone.
OTHER_ADDRESSES = frozenset({"$id", "$anchor", "$dynamicRef", "$dynamicAnchor", "$recursiveRef"})


def has_only_pointers(schema: JsonObject) -> bool:
    return all(OTHER_ADDRESSES.isdisjoint(node.schema) for node in walk(schema))


def written_out(user: JsonObject, definition: Json) -> JsonObject | None:
    """Returns `user` with the type in place of its `$ref`, unless something would be lost."""
    own = {key: value for key, value in user.items() if key != "$ref"}
    if not isinstance(definition, dict) or "$ref" in definition or own.keys() - ANNOTATIONS:
        return None
    shared = (own.keys() & definition.keys()) - {"title"}
    return None if any(own[key] != definition[key] for key in shared) else definition | own


def without_unused_types(schema: JsonObject) -> JsonObject:
    bare = {key: value for key, value in schema.items() if key not in DEFINITIONS}
    used, pending = set(), [bare]
    for part in pending:
        for target in filter(None, (ref_pointer(node.schema) for node in walk(part))):
            path = tuple(pointers.keys(target)[:2])
            if len(path) == 2 and path[0] in DEFINITIONS and path not in used:
                used.add(path)
                pending.append(as_object(as_object(schema.get(path[0])).get(path[1])))
    kept = {
        key: {name: it for name, it in as_object(schema.get(key)).items() if (key, name) in used}
        for key in DEFINITIONS
    }
    return {key: kept.get(key, value) for key, value in schema.items() if kept.get(key, True)}
