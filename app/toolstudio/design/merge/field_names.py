"""Gives a field one name in all three versions of a tool, so that a rename is no conflict."""

from contextlib import suppress

from toolstudio.design import renames
from toolstudio.design.edits import Edit, apply
from toolstudio.design.merge.values import Versions
from toolstudio.design.naming import unused_name
from toolstudio.design.references.follow import follow_in_notes
from toolstudio.design.references.moves import Moves
from toolstudio.design.tool import Tool
from toolstudio.errors import StudioError
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, as_object


def with_common_names(
    tools: Versions, in_studio: dict[str, str], in_file: dict[str, str]
) -> Versions:
    """The studio has the first right to a name. A field that keeps its own is bound to the file's.

    Both maps give the new names by the pointers in the base.
    """

    def is_free(pointer: str, name: str) -> bool:
        rival = sibling(pointer_after(pointer, in_studio), name)
        return pointers.find(tools.ours.document, rival) is ABSENT

    names = {at: it if is_free(at, it) else pointers.last_key(at) for at, it in in_file.items()}
    names |= in_studio

    def renamed(tool: Tool, done: dict[str, str]) -> Tool:
        return with_fields_renamed(tool, {pointer_after(at, done): it for at, it in names.items()})

    return Versions(*map(renamed, tools, ({}, in_studio, in_file)))


def with_fields_renamed(tool: Tool, names: dict[str, str]) -> Tool:
    """`names` are by pointer. A field that is in the way gets a number, until its own turn."""
    document, stepped_aside = tool.document, dict[str, str]()
    done: Edit = []

    def rename(pointer: str, name: str) -> None:
        nonlocal document
        with suppress(StudioError):
            edit = renames.rename(document, pointer, name)
            document, _ = apply(document, edit)
            done.extend(edit)

    # Inner fields go first, while their pointers hold.
    for original in sorted(names, key=lambda at: -at.count("/")):
        pointer, name = stepped_aside.get(original, original), names[original]
        siblings = as_object(pointers.find(document, pointers.parent(pointer)))
        if pointers.last_key(pointer) not in siblings or pointers.last_key(pointer) == name:
            continue
        if name in siblings:
            spare = unused_name(name, {*siblings, *names.values()})
            rename(sibling(pointer, name), spare)
            stepped_aside[sibling(pointer, name)] = sibling(pointer, spare)
        rename(pointer, name)
    renamed = Tool.from_document(document, tool.id)
    return follow_in_notes(renamed, Moves(tool.document, document, done)) if done else tool


def sibling(pointer: str, name: str) -> str:
    return pointers.child(pointers.parent(pointer), name)


def pointer_after(pointer: str, names: dict[str, str]) -> str:
    """Returns where a field is once these fields, which may hold it, have been renamed."""
    if not pointer:
        return pointer
    key = names.get(pointer, pointers.last_key(pointer))
    return pointers.child(pointer_after(pointers.parent(pointer), names), key)
