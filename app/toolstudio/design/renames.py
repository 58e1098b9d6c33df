"""Renames or removes a field, and keeps its schema consistent.

What refers to the field from outside the schema is brought up to date by `references`.
"""

from toolstudio.design.edits import Edit, Put, Rename, TargetRemoved, apply, edit_between
from toolstudio.design.references.values import rename_keys
from toolstudio.design.tool import schema_root
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_list, as_object
from toolstudio.schema.resolver import ref_pointer, ref_to
from toolstudio.schema.walk import SAME_VALUE_KEYWORDS, Node, same_value_nodes, walk


def node_at(document: JsonObject, pointer: str) -> Node:
    root = schema_root(pointer)
    for node in walk(pointers.find(document, root), root):
        if node.pointer == pointer:
            return node
    raise TargetRemoved


def rename(document: JsonObject, pointer: str, name: str) -> Edit:
    """Rename a field or a `$defs` entry."""
    if not name:
        raise BadInput(Message("A name cannot be empty."))
    renamed = pointers.child(pointers.parent(pointer), name)
    node = node_at(document, pointer)
    if node.parent is None or name == node.name:
        return []
    edit = _repoint_refs(document, pointer, renamed)
    if not node.is_field:
        return [*edit, Rename(pointer, name)]
    edit += _rename_in_values(document, pointer, name)
    keys: Edit = []
    for holder in _holders(document, node.parent, node.name):
        edit += _rename_in_requirements(holder, node.name, name)
        keys += [
            Rename(pointers.child(f"{holder.pointer}/{keyword}", node.name), name)
            for keyword in ("dependencies", "dependentSchemas", "properties")
            if node.name in as_object(holder.schema.get(keyword))
        ]
    # Inner keys first, while the pointers to them still hold.
    return edit + keys[::-1]


def _holders(document: JsonObject, owner: Node, name: str) -> list[Node]:
    """The schemas in which `name` means this field, and not another variant's of the same name."""

    def declares(node: Node) -> bool:
        return name in as_object(node.schema.get("properties"))

    enclosing = [owner]
    while enclosing[-1].keyword in SAME_VALUE_KEYWORDS and enclosing[-1].parent:
        enclosing.append(enclosing[-1].parent)
    own, family = (
        list(same_value_nodes(top)) for top in ([*filter(declares, enclosing)][-1], enclosing[-1])
    )
    holders = family if sum(map(declares, family)) == sum(map(declares, own)) else own
    root, inside = schema_root(owner.pointer), {holder.pointer for holder in holders}
    return holders + [
        user
        for user in _referrers(document, owner.pointer)
        if f"{root}{ref_pointer(user.schema)}" == owner.pointer and user.pointer not in inside
    ]


def remove(document: JsonObject, pointer: str) -> Edit:
    node = node_at(document, pointer)
    edit: Edit = [Put(pointer, ABSENT, node.value)]
    if node.is_field and node.parent:
        edit += set_required(node.parent, node.name, False)
    return unless_refs_break(document, pointer, edit)


def unless_refs_break(document: JsonObject, pointer: str, edit: Edit) -> Edit:
    """`edit`, unless it takes away something inside `pointer` that a `$ref` points to."""
    root, (edited, _) = schema_root(pointer), apply(document, edit)
    for user in _referrers(edited, pointer):
        target = f"{root}{ref_pointer(user.schema)}"
        if (
            pointers.find(edited, target) is ABSENT
            and pointers.find(document, target) is not ABSENT
        ):
            raise BadInput(
                Message(
                    "`{name}` is still used by `{user}`. Give that another type first.",
                    name=pointers.last_key(target),
                    user=user.label or user.pointer,
                )
            )
    return edit


def set_required(holder: Node, name: str, required: bool) -> Edit:
    old = holder.schema.get("required", ABSENT)
    if (name in as_list(old)) == required:
        return []
    new = [*as_list(old), name] if required else [other for other in old if other != name]
    return [Put(f"{holder.pointer}/required", new or ABSENT, old)]


def _referrers(document: JsonObject, pointer: str) -> list[Node]:
    root = schema_root(pointer)
    return [
        node
        for node in walk(pointers.find(document, root), root)
        if (target := ref_pointer(node.schema)) and pointers.is_within(root + target, pointer)
    ]


def _repoint_refs(document: JsonObject, old: str, new: str) -> Edit:
    root = schema_root(old)
    edit: Edit = []
    for node in _referrers(document, old):
        target = new + f"{root}{ref_pointer(node.schema)}".removeprefix(old)
        ref = ref_to(target.removeprefix(root))
        edit.append(Put(f"{node.pointer}/$ref", ref, node.schema["$ref"]))
    return edit


def _rename_in_values(document: JsonObject, pointer: str, name: str) -> Edit:
    """Updates every default, example and choice in the schema that holds the field."""
    root = schema_root(pointer)
    schema, names = pointers.find(document, root), {pointer.removeprefix(root): name}
    edit: Edit = []
    for node in walk(schema):
        for keyword in (
            key for key in ("default", "const", "examples", "enum") if key in node.schema
        ):
            old = node.schema[keyword]
            if keyword in ("examples", "enum") and isinstance(old, list):
                new = [rename_keys(schema, each, names, node.pointer) for each in old]
            else:
                new = rename_keys(schema, old, names, node.pointer)
            edit += edit_between(old, new, f"{root}{node.pointer}/{keyword}")
    return edit


def _rename_in_requirements(holder: Node, old: str, new: str) -> Edit:
    """Updates the keywords by which an object's schema requires its fields."""

    def in_list(names: Json) -> Json:
        if old not in as_list(names):
            return names
        return [new if name == old else name for name in names if name != new]

    def in_keys(value: Json) -> Json:
        if not isinstance(value, dict) or new in value:
            return value
        return {new if key == old else key: member for key, member in value.items()}

    updated = dict(holder.schema)
    if "required" in updated:
        updated["required"] = in_list(updated["required"])
    if isinstance(dependents := updated.get("dependentRequired"), dict):
        updated["dependentRequired"] = {k: in_list(v) for k, v in in_keys(dependents).items()}
    return edit_between(holder.schema, updated, holder.pointer)
