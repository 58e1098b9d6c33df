"""Lists what an edit with its own content changes, without needing the design that it is for."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from toolstudio.analysis.diff.text import line_changes
from toolstudio.bulk.tools import AddPrompts, AddTools, ContentEdit, DeleteTools, EditTools
from toolstudio.design.edits import TOOLSET, Operation, Put, Rename
from toolstudio.design.prompts import Prompt
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, Json, as_text


@dataclass(frozen=True)
class EditPart:
    kind: Literal["set", "rename", "move", "add", "delete", "question"]
    # A tool's id, or `TOOLSET`.
    owner: str
    # A pointer into the owner's document, a new tool's name, or a new question's text.
    place: str = ""
    # Either may be `ABSENT`.
    old: Json = ABSENT
    new: Json = ABSENT

    @property
    def texts(self) -> tuple[str, str] | None:
        """Both sides, unless one of them is something other than text."""
        is_text = all(side is ABSENT or isinstance(side, str) for side in (self.old, self.new))
        return (as_text(self.old), as_text(self.new)) if is_text else None

    @property
    def lines(self) -> list[str]:
        return line_changes(*(None if side is ABSENT else side for side in (self.old, self.new)))


def parts_of(edit: ContentEdit) -> list[EditPart]:
    return [part for step in edit.steps_taken for part in _parts_of_step(step)]


def _parts_of_step(step: ContentEdit) -> Iterator[EditPart]:
    match step:
        case EditTools():
            for owner, operations in step.changes.items():
                yield from (_part_of_operation(owner, each) for each in operations)
        case AddTools():
            for tool in step.tools:
                name = as_text(tool.definition.get("name"))
                yield EditPart("add", TOOLSET, name, new=tool.model_dump(exclude_defaults=True))
        case DeleteTools():
            yield from (EditPart("delete", tool_id) for tool_id in step.tools)
        case AddPrompts():
            for prompt in map(Prompt.read, step.questions):
                yield EditPart("question", step.tool_id or TOOLSET, prompt.text, new=prompt.expect)


def _part_of_operation(owner: str, operation: Operation) -> EditPart:
    pointer = operation.pointer
    if isinstance(operation, Put):
        return EditPart("set", owner, pointer, operation.seen, operation.value)
    if isinstance(operation, Rename):
        return EditPart("rename", owner, pointer, pointers.last_key(pointer), operation.to)
    return EditPart("move", owner, pointer, new=operation.position + 1)


def covers(new: ContentEdit, old: ContentEdit) -> bool:
    """Whether `new` changes every place that `old` does, and so is a second go at it."""
    places = [{(it.kind, it.owner, it.place) for it in parts_of(edit)} for edit in (new, old)]
    return places[0] >= places[1]
