"""Carries a field's new name into the notes that use it."""

from copy import deepcopy

from toolstudio.design.edits import Edit, Put, edit_between
from toolstudio.design.notes import ToolNotes
from toolstudio.design.tool import Tool
from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json, JsonObject, as_list, as_object
from toolstudio.schema.resolver import ref_pointer, ref_target
from toolstudio.schema.walk import SAME_VALUE_KEYWORDS, Node, children


def rename_in_notes(document: JsonObject, root: str, field: Node, name: str) -> Edit:
    """In the examples' arguments or results, and in the `{placeholders}` of errors."""
    old = Tool.from_document(document).notes
    notes, is_input = deepcopy(old), root == "/definition/inputSchema"
    schema = pointers.find(document, root)
    for example in notes.examples:
        value = example.arguments if is_input else example.result
        for holder in _values_under(
            schema, pointers.parent(field.pointer).removeprefix(root), value
        ):
            if name not in holder:
                renamed = {name if key == field.name else key: v for key, v in holder.items()}
                holder.clear()
                holder.update(renamed)
    edit = edit_between(old.stored, notes.stored, ToolNotes.POINTER)
    placeholder = f"{{{field.name}}}"
    return edit + [
        Put(pointer, text.replace(placeholder, f"{{{name}}}"), text)
        for pointer, text in old.error_texts().items()
        if is_input and field.depth == 2 and placeholder in text
    ]


def _values_under(root: JsonObject, fields: str, value: Json) -> list[JsonObject]:
    """The objects within `value` that the `properties` at the pointer `fields` describe."""
    found, seen, pending = [], set(), [(Node("", root, root), value)]
    while pending:
        node, part = pending.pop()
        if not isinstance(part, dict | list) or (node.pointer, id(part)) in seen:
            continue
        seen.add((node.pointer, id(part)))
        if f"{node.pointer}/properties" == fields and isinstance(part, dict):
            found.append(part)
        if target := as_object(ref_target(root, node.schema)):
            pending.append((Node(str(ref_pointer(node.schema)), target, target), part))
        for child in children(node):
            if child.is_field:
                pending.append((child, as_object(part).get(child.name)))
            elif child.keyword == "items":
                pending += [(child, item) for item in as_list(part)]
            elif child.keyword in SAME_VALUE_KEYWORDS:
                pending.append((child, part))
    return found
