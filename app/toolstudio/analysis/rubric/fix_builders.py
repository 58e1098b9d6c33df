"""The few shapes that rules' fixes take."""

from collections.abc import Callable
from typing import TypeAlias

from toolstudio.analysis.rubric.rule import Finding
from toolstudio.design import renames, schema_edits
from toolstudio.design.anchors import title_pointer
from toolstudio.design.edits import Edit, Put, edit_between
from toolstudio.design.tool import document_pointer
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_object

Build: TypeAlias = Callable[[JsonObject, Finding], Edit]

NARROWS_INPUT = Message("This changes what callers may send: some calls that pass now will fail.")
CHANGES_INPUT = Message("This changes what callers may send.")
CHANGES_NAME = Message("Callers that use the old name will fail.")
CHECK_IT_IS_TRUE = Message("This is inferred from the name. Check that it is true.")


def place(finding: Finding) -> str:
    return document_pointer(finding.pointer)


def rewrite(change: Callable[[Json], Json], levels_up: int = 0) -> Build:
    """Replace the value that a finding points at, or one that holds it."""

    def build(document: JsonObject, finding: Finding) -> Edit:
        pointer = place(finding)
        for _ in range(levels_up):
            pointer = pointers.parent(pointer)
        old = pointers.find(document, pointer)
        return [] if old is ABSENT else edit_between(old, change(old), pointer)

    return build


def add_keywords(**keywords: Json) -> Build:
    return rewrite(lambda schema: as_object(schema) | keywords)


def remove_value(document: JsonObject, finding: Finding) -> Edit:
    return [Put(place(finding), ABSENT, pointers.find(document, place(finding)))]


def use_suggestion(document: JsonObject, finding: Finding) -> Edit:
    """For a finding that knows the right value, and carries it as `suggestion`."""
    if finding.values.get("suggestion") is None:
        return []
    seen = pointers.find(document, place(finding))
    return schema_edits.set_value(document, place(finding), finding.values["suggestion"], seen)


def rename_field(document: JsonObject, finding: Finding) -> Edit:
    name, siblings = finding.values["suggestion"], pointers.parent(place(finding))
    if name is None or name in pointers.find(document, siblings):
        return []
    old_name, title = pointers.last_key(place(finding)), f"{place(finding)}/title"
    return _kept_as_title(document, title, old_name) + renames.rename(
        document, place(finding), name
    )


def rename_tool(document: JsonObject, finding: Finding) -> Edit:
    old_name, edit = pointers.find(document, place(finding)), use_suggestion(document, finding)
    return edit and edit + _kept_as_title(document, title_pointer(document), old_name)


def _kept_as_title(document: JsonObject, title: str, old_name: str) -> Edit:
    """A name such as 연차 조회 was written for people, who should still see it."""
    holder = pointers.find(document, pointers.parent(title))
    has_room = isinstance(holder, dict) and "title" not in holder
    return [Put(title, old_name)] if has_room and not old_name.isascii() else []


def without(schema: JsonObject, *keywords: str) -> JsonObject:
    return {key: value for key, value in schema.items() if key not in keywords}
