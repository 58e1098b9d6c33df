"""Makes one schema that accepts what any of several accepts, as plainly as it can be said."""

from copy import deepcopy

from toolstudio.design.naming import unused_name
from toolstudio.schema import pointers
from toolstudio.schema.definitions import without_unused_types
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_list, as_object, canonical
from toolstudio.schema.resolver import follow_refs, ref_pointer, ref_to
from toolstudio.schema.walk import DEFINITIONS, required_names, walk

_WORDING = ("description", "title", "examples", "$comment", "$schema")
# A type that holds itself has no end. Below this depth, the options are simply listed.
_DEEPEST = 6


class SchemaUnion:
    def __init__(self, roots: list[JsonObject]) -> None:
        # The dotted names of the fields on whose rules or default the schemas disagree.
        self.loosened: list[str] = []
        self._types: JsonObject = {}
        pooled = [self._pooled(root) for root in roots]
        self.schema = without_unused_types(self._united(pooled, [], 0) | self._types)

    def _pooled(self, root: JsonObject) -> JsonObject:
        """Moves its named types to the pool, under new names if the pool gives theirs to others."""
        root = deepcopy(root)
        own = {(key, n): it for key in DEFINITIONS for n, it in as_object(root.get(key)).items()}
        pool = {(key, n): it for key, types in self._types.items() for n, it in types.items()}
        clashes = any(_rules(pool[at]) != _rules(own[at]) for at in own.keys() & pool.keys())
        # A type that reads the same may refer to one that does not, so all shared names give way.
        taken, names = {name for _, name in (*own, *pool)}, {}
        for at in (at for at in own if clashes and at in pool):
            names[at] = unused_name(at[1], taken)
            taken.add(names[at])
        for node in walk(root):
            keys = pointers.keys(ref_pointer(node.schema) or "")
            if keys[1:] and (name := names.get((keys[0], keys[1]))):
                path = (pointers.child("", key) for key in (keys[0], name, *keys[2:]))
                node.schema["$ref"] = ref_to("".join(path))
        for (key, name), schema in own.items():
            self._types.setdefault(key, {}).setdefault(names.get((key, name), name), schema)
        return {key: value for key, value in root.items() if key not in DEFINITIONS}

    def _united(self, schemas: list[Json], path: list[str], depth: int) -> Json:
        distinct = list({_rules(each): each for each in reversed(schemas)}.values())
        if len(distinct) == 1:
            return next((it for it in schemas if "description" in as_object(it)), schemas[0])
        flat = [follow_refs(self._types, as_object(each)) for each in schemas]
        differing = {key for each in flat for key in each if key not in _WORDING}
        differing = {key for key in differing if not _agree(flat, key)}
        united = {k: v for each in flat for k, v in each.items() if k not in differing}
        united |= {key: flat[0][key] for key in _WORDING if key in flat[0]}
        if depth == 0 or (depth < _DEEPEST and all("properties" in each for each in flat)):
            if "type" not in differing or depth == 0:
                if differing - {"properties", "required", "additionalProperties", "type"}:
                    self.loosened.append(".".join(path))
                return united | self._united_fields(flat, path, depth)
        elif depth < _DEEPEST and differing == {"items"} and all("items" in it for it in flat):
            return united | {"items": self._united([it["items"] for it in flat], path, depth + 1)}
        if differing:
            self.loosened.append(".".join(path))
        if differing <= {"default"}:
            return united
        if differing <= {"enum", "default"} and all("enum" in each for each in flat):
            choices = {canonical(it): it for each in flat for it in as_list(each["enum"])}
            return united | {"enum": list(choices.values())}
        options = {_rules(each): _without(each, "default") for each in schemas}
        described = {key: united[key] for key in ("description",) if key in united}
        return described | {"anyOf": [_without(it, "description") for it in options.values()]}

    def _united_fields(self, objects: list[JsonObject], path: list[str], depth: int) -> JsonObject:
        versions: dict[str, list[Json]] = {}
        for each in objects:
            for name, field in as_object(each.get("properties")).items():
                versions.setdefault(name, []).append(field)
        always = set.intersection(*map(required_names, objects))
        fields = {n: self._united(each, [*path, n], depth + 1) for n, each in versions.items()}
        required = [name for name in fields if name in always]
        return {"type": "object", "properties": fields} | (
            {"required": required} if required else {}
        )


def _agree(schemas: list[JsonObject], key: str) -> bool:
    values = [each.get(key, ABSENT) for each in schemas]
    return ABSENT not in values and len({_rules({key: value}) for value in values}) == 1


def _rules(schema: Json) -> str:
    """Returns a text that is equal for schemas which differ only in their wording."""
    bare = deepcopy(schema)
    for node in walk(bare):
        for key in _WORDING:
            node.schema.pop(key, None)
    return canonical(bare)


def _without(schema: Json, key: str) -> Json:
    return {k: v for k, v in schema.items() if k != key} if isinstance(schema, dict) else schema
