"""Drafts tools for the questions that are still unassigned."""

from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field

from toolstudio.bulk.edit import BulkEdit
from toolstudio.bulk.tools import AddTools, EditSequence, EditTools, NewTool
from toolstudio.design.edits import TOOLSET, Edit, Put
from toolstudio.design.settings import ToolsetSettings
from toolstudio.drafting.task import DraftedItem, DraftTask, Identifier, Paragraph, Sentence
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.runtime.notes import Convention
from toolstudio.schema.json_values import JsonObject

_MOST_QUESTIONS, _MOST_ROWS = 100, 20


class DraftedField(BaseModel):
    name: Identifier
    type: Literal["string", "date", "integer", "number", "boolean"]
    description: Sentence
    required: bool = True
    choices: list[Sentence] = Field([], max_length=30, description="If a string has few values.")
    example: Sentence | None = Field(None, description="For a string or a date.")

    @property
    def json_schema(self) -> JsonObject:
        kind = {"type": "string", "format": "date"} if self.type == "date" else {"type": self.type}
        schema: JsonObject = kind | {"description": self.description}
        if self.type == "string" and self.choices:
            return schema | {"enum": list(dict.fromkeys(self.choices))}
        has_example = kind["type"] == "string" and self.example
        return schema | {"examples": [self.example]} if has_example else schema


def _object(properties: JsonObject, required: list[str]) -> JsonObject:
    needed = {"required": list(dict.fromkeys(required))} if required else {}
    return {"type": "object", "properties": properties, **needed, "additionalProperties": False}


def _object_of(fields: list[DraftedField]) -> JsonObject:
    required = [field.name for field in fields if field.required]
    return _object({field.name: field.json_schema for field in fields}, required)


class DraftedTool(DraftedItem):
    name: Identifier = Field(description="A verb and a noun.")
    title: Sentence
    description: Paragraph
    effect: Literal["reads", "adds", "overwrites_or_deletes"]
    is_open_world: bool = Field(
        False, description="Whether it deals with outsiders, as on the web."
    )
    arguments: list[DraftedField] = Field([], max_length=20)
    result: list[DraftedField] = Field([], max_length=30, description="The fields of one record.")
    rows: Sentence | None = Field(None, description="If it returns many records: what they are.")
    questions: list[int] = Field(max_length=_MOST_QUESTIONS, description="The keys of its own.")

    @property
    def lines(self) -> list[str | Message]:
        inputs, outputs = (
            ", ".join(f.name for f in each) for each in (self.arguments, self.result)
        )
        return [f"{self.title} · {self.name}", self.description, f"({inputs}) → {outputs}"]

    def definition(self, names: Convention) -> JsonObject:
        output = _object_of(self.result)
        if self.rows:
            rows = {"type": "array", "description": self.rows, "maxItems": _MOST_ROWS}
            output = _object({names.results: rows | {"items": output}}, [names.results])
        return {
            **self.model_dump(include={"name", "title", "description"}),
            "inputSchema": _object_of(self.arguments),
            **({"outputSchema": output} if self.result else {}),
            "annotations": {
                "readOnlyHint": self.effect == "reads",
                "destructiveHint": self.effect == "overwrites_or_deletes",
                "idempotentHint": self.effect == "reads",
                "openWorldHint": self.is_open_world,
            },
        }


class DraftTools(DraftTask[DraftedTool]):
    LABEL = Message("Draft tools from the questions")
    SENDS = Message(
        "The toolset's name, the first 100 unassigned questions, and the tools' names with the "
        "start of their descriptions."
    )
    INSTRUCTIONS = (
        "Design the fewest new tools that answer the `questions`, which users ask. What varies "
        "between alike questions becomes an argument, and the result holds what an answer needs. "
        "Keep reading and writing in separate tools. Each description says what the tool does and "
        "returns, when to use it, and what it is not for. Leave out a question that needs no tool, "
        "or that one of `other_tools` answers."
    )
    ITEM, NEEDS_TOOL = DraftedTool, False

    def material(self) -> JsonObject:
        settings = self.context.design.settings
        texts = [prompt.text for prompt in settings.prompts if prompt.is_unassigned]
        if not texts:
            raise BadInput(Message("There are no unassigned questions to draft tools from."))
        questions = {str(number): text for number, text in enumerate(texts[:_MOST_QUESTIONS], 1)}
        return {"app": settings.name, "questions": questions, "other_tools": self.other_tools}

    def obstacle(self, item: DraftedTool, sent: JsonObject) -> Message | None:
        if any(tool.name == item.name for tool in self.context.design.tools):
            return Message("The name `{name}` is already in use here.", name=item.name)
        return None

    def edit(self, items: list[DraftedTool], sent: JsonObject) -> BulkEdit:
        settings = self.context.design.settings
        names = settings.convention or Convention()
        tools = tuple(NewTool(definition=item.definition(names)) for item in items)
        expected = {sent["questions"].get(str(n)): it.name for it in items for n in it.questions}
        # A question that someone has assigned in the meantime stays as they left it.
        assignments: Edit = [
            Put(
                f"{ToolsetSettings.prompts.pointer}/{position}",
                replace(it, expect=expected[it.text], is_unassigned=False).written(it).stored,
                it.stored,
            )
            for position, it in enumerate(settings.prompts)
            if it.is_unassigned and it.text in expected
        ]
        return EditSequence(
            steps=(AddTools(tools=tools), EditTools(changes={TOOLSET: assignments}))
        )
