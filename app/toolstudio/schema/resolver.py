"""The one place that resolves `$ref` and `allOf`. A reference to another file is never fetched."""

from collections.abc import Callable, Iterator
from urllib.parse import quote, unquote

from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_list, as_object, canonical

LONGEST_REF_CHAIN = 16
# How to join two values of one keyword into the value that satisfies both schemas.
_JOIN: dict[str, Callable[[Json, Json], Json]] = {
    **dict.fromkeys(("minimum", "exclusiveMinimum", "minLength", "minItems"), max),
    **dict.fromkeys(("maximum", "exclusiveMaximum", "maxLength", "maxItems"), min),
    "enum": lambda ours, theirs: common_choices(ours, theirs) or ours,
    "type": lambda ours, theirs: "integer" if [ours, theirs] == ["number", "integer"] else ours,
    "description": lambda ours, theirs: f"{ours} {theirs}",
    "required": lambda ours, theirs: sorted({*ours, *theirs}),
    "title": lambda ours, theirs: ours,
}
# Gets the merged schema, a keyword that cannot be joined, and the second schema's value for it.
OnConflict = Callable[[JsonObject, str, Json], None]


def ref_pointer(schema: JsonObject) -> str | None:
    """Returns where a local `$ref` points, relative to its root schema."""
    ref = schema.get("$ref")
    is_local = isinstance(ref, str) and (ref == "#" or ref.startswith("#/"))
    return unquote(schema["$ref"][1:]) if is_local else None


def ref_to(pointer: str) -> str:
    return "#" + quote(pointer, safe="/$~")


def ref_target(root: JsonObject, schema: JsonObject) -> Json:
    """Returns what the schema's `$ref` points to, or `ABSENT`."""
    pointer = ref_pointer(schema)
    return ABSENT if pointer is None else pointers.find(root, pointer)


def follow_refs(root: JsonObject, schema: JsonObject) -> JsonObject:
    """Replaces the `$ref` at the top of a schema with its target.

    Keywords beside the `$ref` win. One that leads nowhere, or round in a circle, stays.
    """
    for _ in range(LONGEST_REF_CHAIN):
        if "$ref" not in schema or not isinstance(target := ref_target(root, schema), dict):
            break
        schema = target | {key: value for key, value in schema.items() if key != "$ref"}
    return schema


def direct_parts(schema: JsonObject, pointer: str) -> list[str]:
    """Returns the pointers of the schemas that a value must also fit, by `$ref` or `allOf`."""
    target = ref_pointer(schema)
    parts = [f"{pointer}/allOf/{index}" for index in range(len(as_list(schema.get("allOf"))))]
    return parts if target is None else [target, *parts]


def all_parts(root: JsonObject, schema: JsonObject) -> Iterator[JsonObject]:
    """Yields the schema and all that `$ref` and `allOf` add to it, each once, the nearest first."""
    found, seen = [schema], {id(schema)}
    for each in found:
        yield each
        if "allOf" not in each and "$ref" not in each:
            continue
        for part in (*as_list(each.get("allOf")), ref_target(root, each)):
            if isinstance(part, dict) and id(part) not in seen:
                seen.add(id(part))
                found.append(part)


def merge(ours: Json, theirs: Json, on_conflict: OnConflict) -> Json:
    """Returns one schema with the rules of both, as `allOf` means them."""
    if not (isinstance(ours, dict) and isinstance(theirs, dict)):
        return theirs if ours is True or theirs is False else ours
    merged = ours | theirs | ours
    for key in (key for key in theirs if key in ours and ours[key] != theirs[key]):
        if key == "properties":
            merged[key] = _merge_fields(as_object(ours[key]), as_object(theirs[key]), on_conflict)
        elif key in _JOIN:
            merged[key] = _JOIN[key](merged[key], theirs[key])
        else:
            on_conflict(merged, key, theirs[key])
    return merged


def common_choices(ours: list[Json], theirs: list[Json]) -> list[Json]:
    allowed = set(map(canonical, theirs))
    return [choice for choice in ours if canonical(choice) in allowed]


def _merge_fields(ours: JsonObject, theirs: JsonObject, on_conflict: OnConflict) -> JsonObject:
    shared = (name for name in theirs if name in ours)
    return ours | theirs | {name: merge(ours[name], theirs[name], on_conflict) for name in shared}
