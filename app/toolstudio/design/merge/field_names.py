"""Gives a field one name in all three versions of a tool, so that a rename is no conflict."""

from contextlib import suppress

from toolstudio.design import renames
from toolstudio.design.edits import Edit, apply, put
from toolstudio.design.merge.values import Versions
from toolstudio.design.naming import unused_name
from toolstudio.design.references.follow import follow_in_notes
from toolstudio.design.references.moves import Moves
from toolstudio.design.responses.result_format import schema_pointer
from toolstudio.design.tool import INPUT_SCHEMA, Tool
from toolstudio.errors import StudioError
from toolstudio.runtime.binding import Binding
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, JsonObject, as_object

_ARGUMENTS = f"{INPUT_SCHEMA}/properties"
_SET_ASIDE = "_original"


def with_common_names(
    tools: Versions, in_studio: dict[str, str], in_file: dict[str, str]
) -> Versions:
    """The studio has the first right to a name. A field that keeps its own is bound to the file's.

    Both maps give the new names by the pointers in the base.
    """

    def fields_beside(tool: Tool, pointer: str) -> JsonObject:
        return as_object(pointers.find(tool.document, pointers.parent(pointer)))

    def is_free(pointer: str, name: str) -> bool:
        return name not in fields_beside(tools.ours, pointer_after(pointer, in_studio))

    def renamed(tool: Tool, done: dict[str, str], names: dict[str, str]) -> Tool:
        return with_fields_renamed(tool, {pointer_after(at, done): it for at, it in names.items()})

    # The studio removed these, and gave their names to other fields.
    displaced = {
        sibling(at, name): name + _SET_ASIDE
        for at, name in in_studio.items()
        if name in fields_beside(tools.base, at) and sibling(at, name) not in in_studio
    }
    names = {
        at: name if is_free(at, name) else pointers.last_key(at)
        for at, name in in_file.items()
        if at not in displaced
    } | in_studio
    common = Versions(
        renamed(tools.base, {}, names | displaced),
        renamed(tools.ours, in_studio, names),
        renamed(tools.theirs, in_file, names | displaced),
    )
    return _without_stale_entries(common)


def _without_stale_entries(tools: Versions) -> Versions:
    """A removed field stays in the binding, for an undo. A new one must not inherit its target."""
    base, ours, theirs = tools.map(lambda tool: tool.document)
    binding = tools.ours.notes.draft_binding
    fields = {
        **{pointers.child(Binding.names.pointer, at): INPUT_SCHEMA + at for at in binding.names},
        **{
            pointers.child(Binding.sources.pointer, at): schema_pointer(ours) + at
            for at in binding.sources
        },
        **{
            pointers.child(Binding.arguments.pointer, name): pointers.child(_ARGUMENTS, name)
            for name in binding.arguments
        },
    }
    stale: Edit = [
        put(ours, entry, ABSENT)
        for entry, field in fields.items()
        if pointers.find(theirs, field) is not ABSENT
        if pointers.find(base, field) is pointers.find(ours, field) is ABSENT
    ]
    return tools._replace(ours=Tool.from_document(apply(ours, stale)[0], tools.ours.id))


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
