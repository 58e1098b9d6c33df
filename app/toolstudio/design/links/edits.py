"""Edits of one tool's arguments and errors: their wording, their names and their links."""

from collections.abc import Mapping

from toolstudio.design import renames, schema_edits
from toolstudio.design.edits import Edit, Rename, apply, edit_between
from toolstudio.design.links.uses import Use, shared_keys
from toolstudio.design.notes import ToolNotes
from toolstudio.design.responses.cases import is_case
from toolstudio.design.tool import Tool, finding_pointer
from toolstudio.errors import BadInput
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, same


def set_keys(use: Use, values: Mapping[str, Json]) -> Edit:
    """`ABSENT` removes a key."""
    document = use.tool.document
    return [
        operation
        for key, value in values.items()
        if not same(value, use.wording.get(key, ABSENT))
        for operation in schema_edits.set_value(
            document, use.place(key), value, pointers.find(document, use.place(key))
        )
    ]


def reword(use: Use, wording: JsonObject) -> Edit:
    """The keys that `wording` lacks are removed."""
    return set_keys(use, {key: wording.get(key, ABSENT) for key in shared_keys(use.kind)})


def set_links(tool: Tool, links: Mapping[str, str | None]) -> Edit:
    """`links` are by a pointer into the tool's document. None forgets what was decided there."""
    merged = tool.notes.links | {finding_pointer(at): link for at, link in links.items()}
    notes = tool.notes.with_links({at: link for at, link in merged.items() if link is not None})
    return edit_between(tool.notes.stored, notes.stored, ToolNotes.POINTER)


def with_renames(tool: Tool, edit: Edit, names: Mapping[str, str]) -> tuple[Edit, list[str]]:
    """Returns `edit` followed by these renames, and the new names that turned out to be in use.

    `names` are by the pointer of a field or an error.
    """
    if not names:
        return edit, []
    document, _ = apply(tool.document, edit)
    combined, taken = [*edit], []
    # Inner fields go first, while their pointers hold.
    for pointer in sorted(names, key=lambda at: -at.count("/")):
        # A field that several variants declare was renamed in all of them at once.
        if pointers.find(document, pointer) is ABSENT:
            continue
        name = names[pointer]
        step: Edit = (
            [Rename(pointer, name)] if is_case(pointer) else renames.rename(document, pointer, name)
        )
        try:
            document, _ = apply(document, step)
            combined += step
        except BadInput:
            taken.append(name)
    return combined, taken
