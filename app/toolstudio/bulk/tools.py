"""Bulk edits that carry their own content, such as an agent's edit or a model's draft.

They may be applied long after they were written. So each knows what its author saw, and is refused
if it would overwrite anything else.
"""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import BaseModel, Field, model_validator

from toolstudio.bulk.edit import BulkContext, BulkEdit, BulkResult, CommentPlace
from toolstudio.bulk.following import edited
from toolstudio.design import edits
from toolstudio.design.edits import TOOLSET, Edit, Put
from toolstudio.design.fingerprints import fingerprint
from toolstudio.design.limits import MAX_JSON_DEPTH
from toolstudio.design.notes import ToolNotes
from toolstudio.design.prompts import Prompt
from toolstudio.design.references.mentions import mentioned_tools
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.errors import BadInput, Conflict
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, compact

NEEDS_A_NAME = Message("A tool's definition must be a JSON object with a `name`.")


class ContentEdit(BulkEdit):
    @model_validator(mode="after")
    def _can_be_stored(self) -> Self:
        """JSON can spell half of a surrogate pair, which UTF-8 cannot hold."""
        self.model_dump_json()
        return self

    @property
    def steps_taken(self) -> "Sequence[ContentEdit]":
        return [self]


class EditTools(ContentEdit):
    action: Literal["edit-tools"] = "edit-tools"
    # By a tool's id, or `TOOLSET` for the settings. Each operation holds the value that it saw.
    changes: dict[str, Edit]

    @classmethod
    def of(cls, tool: Tool, values: Mapping[str, Json]) -> "EditTools":
        """`tool` is as the author saw it. `values` are by pointer, and `ABSENT` removes one."""
        return cls(changes={tool.id: set_values(tool.document, values)})

    def run(self, context: BulkContext) -> BulkResult:
        names = [
            _checked_name(context.tool(owner), edit)
            for owner, edit in self.changes.items()
            if owner != TOOLSET
        ]
        if len(names) == 1:
            title = Message("Edit `{name}`", name=names[0])
        else:
            title = Message("Edit these tools") if names else Message("Edit the settings")
        result = edited(title, context.design, self.changes)
        pairs = zip(context.design.tools, result.design.tools, strict=True)
        _require_unique(result.design, [new.name for old, new in pairs if new.name != old.name])
        return result


def set_values(document: JsonObject, values: Mapping[str, Json]) -> Edit:
    """Returns the edit that sets each pointer's value, and makes the objects that lead to it.

    It touches only what differs. A list counts as one value, since an item's position does not say
    which item its author meant once others have been added or moved.
    """
    new = deepcopy(document)
    for pointer, value in values.items():
        _set(new, pointer, deepcopy(value))
    return list(_differences(document, new, ""))


def _set(document: JsonObject, pointer: str, value: Json) -> None:
    nowhere = BadInput(Message("There is no place `{pointer}` to change.", pointer=pointer))
    if not pointer.startswith("/") or pointer.count("/") > MAX_JSON_DEPTH:
        raise nowhere
    parent, key = pointers.parent(pointer), pointers.last_key(pointer)
    if value is ABSENT and pointers.find(document, pointer) is ABSENT:
        raise nowhere
    if pointers.find(document, parent) is ABSENT:
        _set(document, parent, {})
    holder, index = pointers.find(document, parent), pointers.as_index(key)
    if isinstance(holder, dict) and value is ABSENT:
        del holder[key]
    elif isinstance(holder, dict):
        holder[key] = value
    elif isinstance(holder, list) and key == "-":
        holder.append(value)
    elif isinstance(holder, list) and index is not None and index <= len(holder):
        holder[index : index + 1] = [] if value is ABSENT else [value]
    else:
        raise nowhere


def _differences(old: Json, new: Json, pointer: str) -> Iterable[Put]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            inner = pointers.child(pointer, key)
            yield from _differences(old.get(key, ABSENT), new.get(key, ABSENT), inner)
    elif ABSENT in (old, new) or compact(old) != compact(new):
        yield Put(pointer, new, old)


def _checked_name(tool: Tool, edit: Edit) -> str:
    document, _ = edits.apply(tool.document, edit)
    require_tool_document(document)
    if tool.name.strip() and not Tool.from_document(document).name.strip():
        raise BadInput(NEEDS_A_NAME)
    return tool.name


def require_tool_document(document: JsonObject) -> None:
    if document.keys() != {"definition", "notes"} or not isinstance(document["notes"], dict):
        raise BadInput(Message("A pointer into a tool starts with `/definition/` or `/notes/`."))


def _require_unique(design: Design, new_names: list[str]) -> None:
    names = [tool.name for tool in design.tools]
    for name in (name for name in new_names if name and names.count(name) > 1):
        raise Conflict(Message("The name `{name}` is already in use here.", name=name))


class NewTool(BaseModel):
    definition: JsonObject
    notes: JsonObject = {}


class AddTools(ContentEdit):
    action: Literal["add-tools"] = "add-tools"
    tools: tuple[NewTool, ...] = Field(min_length=1)

    def run(self, context: BulkContext) -> BulkResult:
        new = [Tool(each.definition, ToolNotes(each.notes)) for each in deepcopy(self.tools)]
        design = Design(context.design.settings, [*context.design.tools, *new])
        _require_unique(design, [tool.name for tool in new])
        one = Message("Add `{name}`", name=new[0].name)
        return BulkResult(one if len(new) == 1 else Message("Add these tools"), design)


class DeleteTools(ContentEdit):
    action: Literal["delete-tools"] = "delete-tools"
    # The fingerprint of each tool as the author saw it, by its id.
    tools: dict[str, str] = Field(min_length=1)

    @classmethod
    def of(cls, tools: Iterable[Tool]) -> "DeleteTools":
        return cls(tools={tool.id: fingerprint(tool.document, "") for tool in tools})

    def run(self, context: BulkContext) -> BulkResult:
        gone = list(map(context.tool, self.tools))
        if DeleteTools.of(gone).tools != self.tools:
            raise Conflict(Message("Someone else changed this in the meantime."))
        settings = context.design.settings
        kept = [tool for tool in context.design.tools if tool.id not in self.tools]
        if mentioned := mentioned_tools(Design(settings, kept), [tool.name for tool in gone]):
            removed = list(dict.fromkeys(settings.removed_tools + mentioned))
            settings = settings.replace(removed_tools=removed)
        one = Message("Delete `{name}`", name=gone[0].name)
        title = one if len(gone) == 1 else Message("Delete these tools")
        return BulkResult(title, Design(settings, kept))


class AddPrompts(ContentEdit):
    """Adds test questions. One that the toolset has already stays as it is."""

    action: Literal["add-questions"] = "add-questions"
    # As a design file lists them.
    questions: tuple[JsonObject, ...] = Field(min_length=1)
    # The id of the tool that all of them expect, whatever it is called by the time they are added.
    tool_id: str = ""

    def run(self, context: BulkContext) -> BulkResult:
        settings, notices = context.design.settings, Notices()
        names = {tool.name for tool in context.design.tools}
        prompts, texts = [*settings.prompts], {prompt.text for prompt in settings.prompts}
        expected = {"expect": context.tool(self.tool_id).name} if self.tool_id else {}
        for prompt in (Prompt.read(question | expected) for question in self.questions):
            if not prompt.text.strip():
                raise BadInput(Message("`{field}` needs a value.", field="text"))
            for name in sorted(prompt.acceptable - names):
                raise Conflict(Message("No tool is named `{name}`.", name=name))
            if prompt.text in texts:
                notices.add(Message("Another question has that text already."), prompt.text)
            else:
                prompts.append(prompt.written(prompt))
                texts.add(prompt.text)
        design = Design(settings.with_prompts(prompts), context.design.tools)
        return BulkResult(Message("Add these questions"), design, notices.messages())


Step: TypeAlias = Annotated[
    EditTools | AddTools | DeleteTools | AddPrompts, Field(discriminator="action")
]


class EditSequence(ContentEdit):
    """Several edits with one preview and one undo. Each works on what the one before it left."""

    action: Literal["sequence"] = "sequence"
    steps: tuple[Step, ...] = Field(min_length=1)

    @classmethod
    def of(cls, parts: Iterable[ContentEdit]) -> "EditSequence":
        return cls.model_validate({"steps": [step for it in parts for step in it.steps_taken]})

    @property
    def steps_taken(self) -> Sequence[ContentEdit]:
        return self.steps

    def run(self, context: BulkContext) -> BulkResult:
        results, design = [], context.design
        for step in self.steps:
            results.append(step.run(BulkContext(design, context.translate, context.analyser)))
            design = results[-1].design

        def follow_comment(place: CommentPlace) -> CommentPlace:
            for result in results:
                place = result.follow_comment(place) or place
            return place

        title = results[0].title if len(results) == 1 else Message("Make these changes")
        cautions = [caution for result in results for caution in result.cautions]
        return BulkResult(title, design, cautions, follow_comment)
