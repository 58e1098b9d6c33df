"""Renaming and removing a field, along with everything that refers to it."""

from app.spec import pointers
from app.spec.edits import Edit, Gone, Put, Rename, between
from app.spec.errors import BadInput
from app.spec.jsontext import ABSENT, Json, JsonObject, as_list, as_object, as_text
from app.spec.message import Message
from app.spec.walk import Node, in_place, ref_pointer, ref_to, walk


def schema_root(pointer: str) -> str:
    """The input or output schema that a pointer into a tool's document lies in."""
    return "/".join(pointer.split("/")[:3])


def node_at(document: JsonObject, pointer: str) -> Node:
    root = schema_root(pointer)
    for node in walk(pointers.find(document, root), root):
        if node.pointer == pointer:
            return node
    raise Gone


def rename(document: JsonObject, pointer: str, name: str) -> Edit:
    """Rename a field or a `$defs` entry."""
    if not name:
        raise BadInput(Message("A name cannot be empty."))
    renamed = pointers.child(pointers.parent(pointer), name)
    # Sent again because its reply was lost, a rename finds its work done.
    if (
        pointers.find(document, pointer) is ABSENT
        and pointers.find(document, renamed) is not ABSENT
    ):
        return []
    node = node_at(document, pointer)
    if node.parent is None or name == node.name:
        return []
    edit = _repoint_refs(document, pointer, renamed) + _repoint_waivers(document, pointer, renamed)
    if not node.is_field:
        return [*edit, Rename(pointer, name)]
    for holder in in_place(node.parent):
        edit += _rename_mentions(holder, node.name, name)
        if node.name in as_object(holder.schema.get("properties")):
            edit.append(Rename(pointers.child(f"{holder.pointer}/properties", node.name), name))
    return edit


def remove(document: JsonObject, pointer: str) -> Edit:
    node = node_at(document, pointer)
    users = [u for u in _referrers(document, pointer) if not pointers.within(u.pointer, pointer)]
    if users:
        raise BadInput(
            Message(
                "`{name}` is still used by `{user}`. Give that another type first.",
                name=node.label,
                user=users[0].label or users[0].pointer,
            )
        )
    edit: Edit = [Put(pointer, ABSENT, node.value)]
    if node.is_field and node.parent:
        edit += set_required(node.parent, node.name, False)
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
        if (target := ref_pointer(node.schema)) and pointers.within(root + target, pointer)
    ]


def _repoint_refs(document: JsonObject, old: str, new: str) -> Edit:
    root = schema_root(old)
    edit: Edit = []
    for node in _referrers(document, old):
        target = new + f"{root}{ref_pointer(node.schema)}".removeprefix(old)
        ref = ref_to(target.removeprefix(root))
        edit.append(Put(f"{node.pointer}/$ref", ref, node.schema["$ref"]))
    return edit


def _repoint_waivers(document: JsonObject, old: str, new: str) -> Edit:
    old, new = old.removeprefix("/definition"), new.removeprefix("/definition")
    waivers = as_list(pointers.find(document, "/notes/waivers"))
    places = [as_text(as_object(waiver).get("pointer")) for waiver in waivers]
    return [
        Put(f"/notes/waivers/{index}/pointer", new + place.removeprefix(old), place)
        for index, place in enumerate(places)
        if pointers.within(place, old)
    ]


def _rename_mentions(holder: Node, old: str, new: str) -> Edit:
    """The keywords of an object's schema that spell out its fields' names."""

    def in_list(names: Json) -> Json:
        return [new if n == old else n for n in names] if isinstance(names, list) else names

    def in_keys(value: Json) -> Json:
        if not isinstance(value, dict) or new in value:
            return value
        return {new if key == old else key: member for key, member in value.items()}

    updated = dict(holder.schema)
    if "required" in updated:
        updated["required"] = in_list(updated["required"])
    if "default" in updated:
        updated["default"] = in_keys(updated["default"])
    if isinstance(updated.get("examples"), list):
        updated["examples"] = [in_keys(example) for example in updated["examples"]]
    if isinstance(dependents := updated.get("dependentRequired"), dict):
        updated["dependentRequired"] = {k: in_list(v) for k, v in in_keys(dependents).items()}
    return between(holder.schema, updated, holder.pointer)


def with_tool_renamed(fields: JsonObject, old: str, new: str) -> JsonObject:
    """A toolset's own fields, with its golden prompts following a tool's new name."""
    if not isinstance(prompts := fields.get("goldenPrompts"), list):
        return fields
    followed = [p | {"expect": new} if as_object(p).get("expect") == old else p for p in prompts]
    return fields | {"goldenPrompts": followed}
