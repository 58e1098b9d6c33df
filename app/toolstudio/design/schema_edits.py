"""What each control of a form does to a tool's document, as an edit."""

from toolstudio.design import renames
from toolstudio.design.edits import (
    NOT_AN_EDIT,
    Edit,
    Move,
    Put,
    TargetRemoved,
    ValueChanged,
    edit_between,
)
from toolstudio.design.naming import unused_name
from toolstudio.design.notes import ToolNotes
from toolstudio.design.renames import node_at
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import schema_root
from toolstudio.errors import BadInput
from toolstudio.runtime.binding import Binding
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_list, as_object
from toolstudio.schema.resolver import ref_to
from toolstudio.schema.retype import with_kind, with_nullable
from toolstudio.schema.shape import is_null, shape_of, types, union_keyword
from toolstudio.schema.walk import DEFINITIONS, Node

# These are made when the first value is put into them.
_GROUPS = (
    "/definition/annotations",
    ToolNotes.justifications.pointer,
    ToolNotes.guards.pointer,
    Binding.names.pointer,
    Binding.sources.pointer,
    ToolsetSettings.budget.pointer,
    ToolsetSettings.listing.pointer,
)


def variant_signature(variant: Json) -> str:
    """Enough to tell a union's variant from the one that takes its position when it moves."""
    shape = shape_of(as_object(variant))
    first_field = next(iter(as_object(shape.core.get("properties"))), "")
    return f"{shape.kind} {shape.core.get('$ref', first_field)}"


def require_variants(document: JsonObject, identities: dict[str, str]) -> None:
    if any(
        variant_signature(pointers.find(document, at)) != seen for at, seen in identities.items()
    ):
        raise TargetRemoved


def set_value(document: JsonObject, pointer: str, value: Json, seen: Json) -> Edit:
    holder = pointers.parent(pointer)
    current = pointers.find(document, holder)
    if pointer.endswith("/enum") and as_list(value) and "null" in types(as_object(current)):
        # Choices that leave null out would forbid it, although the type allows it.
        value = value if None in value else [*value, None]
    # `true` is the schema that allows anything, so it may gain keywords like `{}`.
    is_implied = current is True or (holder in _GROUPS and current in (ABSENT, None))
    if not is_implied:
        return [Put(pointer, value, seen)]
    return [] if value is ABSENT else [Put(holder, {}, current), Put(pointer, value, seen)]


def set_kind(document: JsonObject, pointer: str, kind: str) -> Edit:
    node = node_at(document, pointer)
    return _replace(document, node, with_kind(node.schema, kind))


def set_nullable(document: JsonObject, pointer: str, nullable: bool) -> Edit:
    node = node_at(document, pointer)
    return _replace(document, node, with_nullable(node.schema, nullable))


def _replace(document: JsonObject, node: Node, schema: JsonObject) -> Edit:
    return renames.unless_refs_break(
        document, node.pointer, edit_between(node.value, schema, node.pointer)
    )


def set_required(document: JsonObject, pointer: str, required: bool) -> Edit:
    node = node_at(document, pointer)
    return renames.set_required(node.parent, node.name, required) if node.parent else []


def add_schema(document: JsonObject, pointer: str) -> Edit:
    """Start an input or output schema, or the items of a list."""
    if (current := pointers.find(document, pointer)) is not ABSENT:
        raise ValueChanged(pointer, current)
    kind = "object" if pointer == schema_root(pointer) else "string"
    return [Put(pointer, with_kind({}, kind))]


def add_field(document: JsonObject, pointer: str) -> Edit:
    holder = node_at(document, pointer)
    return _add_member(holder.schema, pointer, "properties", "field", {"type": "string"})


def add_definition(document: JsonObject, pointer: str) -> Edit:
    root = node_at(document, schema_root(pointer))
    keyword = _definitions_keyword(root.schema)
    return _add_member(root.schema, root.pointer, keyword, "Shared", with_kind({}, "object"))


def share(document: JsonObject, pointer: str) -> Edit:
    """Move a field's type into `$defs`, so that other fields can use it too."""
    node, root = node_at(document, pointer), node_at(document, schema_root(pointer))
    stays = ("description", "title", "default", "examples")
    moved = {key: value for key, value in node.schema.items() if key not in stays}
    name = node.name.title().replace("_", "") or "Shared"
    edit = _add_member(root.schema, root.pointer, _definitions_keyword(root.schema), name, moved)
    ref = {"$ref": ref_to(edit[-1].pointer.removeprefix(root.pointer))}
    kept = {key: value for key, value in node.schema.items() if key in stays}
    return renames.unless_refs_break(
        document, pointer, [Put(pointer, ref | kept, node.value), *edit]
    )


def add_variant(document: JsonObject, pointer: str) -> Edit:
    schema = node_at(document, pointer).schema
    keyword = union_keyword(schema)
    if keyword is None:
        raise TargetRemoved
    variants = as_list(schema[keyword])
    used = {shape_of(as_object(variant)).kind for variant in variants}
    kind = next((k for k in ("string", "number", "boolean") if k not in used), "object")
    position = len(variants) - bool(variants and is_null(variants[-1]))
    return [Put(f"{pointer}/{keyword}/{position}", with_kind({}, kind))]


def move(document: JsonObject, pointer: str, steps: int) -> Edit:
    node = node_at(document, pointer)
    if not pointer.startswith("/"):
        raise BadInput(NOT_AN_EDIT)
    siblings = pointers.find(document, pointers.parent(pointer))
    if isinstance(siblings, list):
        return [Move(pointer, int(pointers.last_key(pointer)) + steps, node.value)]
    return [Move(pointer, list(siblings).index(pointers.last_key(pointer)) + steps)]


def _definitions_keyword(root: JsonObject) -> str:
    return next((keyword for keyword in DEFINITIONS if keyword in root), "$defs")


def _add_member(schema: JsonObject, pointer: str, keyword: str, name: str, value: Json) -> Edit:
    holder = f"{pointer}/{keyword}"
    place = pointers.child(holder, unused_name(name, as_object(schema.get(keyword))))
    return [Put(place, value)] if keyword in schema else [Put(holder, {}), Put(place, value)]
