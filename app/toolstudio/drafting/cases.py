"""Drafts that add to a tool: errors, examples and test questions."""

from functools import cached_property
from typing import Literal

from pydantic import Field

from toolstudio.bulk.edit import BulkEdit
from toolstudio.bulk.tools import AddPrompts, EditTools
from toolstudio.design.prompts import KINDS, Prompt, PromptKind
from toolstudio.design.responses import cases
from toolstudio.drafting.task import (
    ALREADY_THERE,
    DraftedItem,
    DraftTask,
    Identifier,
    Item,
    Sentence,
)
from toolstudio.i18n.message import Message
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.notes import ErrorKind, Outcome
from toolstudio.runtime.served_tool import ArgumentsRefused, InvalidResult
from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json, JsonObject, compact, same

_MOST_QUESTIONS_SENT = 50


class DraftedError(DraftedItem):
    code: Identifier
    kind: ErrorKind
    wrong: Sentence = Field(description="What went wrong. `{name}` stands for an argument's value.")
    right: Sentence = Field(description="What would have been right.")
    next: Sentence = Field(description="What the model should do next.")
    retryable: bool = Field(description="Whether the very same call may work later.")

    @property
    def lines(self) -> list[str | Message]:
        return [self.code, self.wrong, self.right, self.next]


class DraftErrors(DraftTask[DraftedError]):
    LABEL = Message("Draft errors")
    SENDS = Message(
        "The tool's definition and errors, and the other tools' names with the start of their "
        "descriptions."
    )
    INSTRUCTIONS = (
        "Draft the few errors that a caller of `tool` is most likely to meet and that `errors` "
        "lacks. Leave out what the input schema already refuses. An empty result is no error."
    )
    ITEM = DraftedError

    def material(self) -> JsonObject:
        errors = {code: case.wrong for code, case in self.tool.notes.errors.items()}
        return {"tool": self.definition, "errors": errors, "other_tools": self.other_tools}

    def obstacle(self, item: DraftedError, sent: JsonObject) -> Message | None:
        return ALREADY_THERE if item.code in self.tool.notes.errors else None

    def edit(self, items: list[DraftedError], sent: JsonObject) -> BulkEdit:
        values = {
            pointers.child(cases.ERRORS, item.code): item.model_dump(mode="json", exclude={"code"})
            for item in items
        }
        return EditTools.of(self.tool, values)


class _CallDrafts(DraftTask[Item]):
    @cached_property
    def contract(self) -> Contract:
        return self.context.options.contract(self.tool)

    def refusal(self, arguments: JsonObject) -> Message | None:
        try:
            self.contract.for_one_call().accept(arguments)
        except ArgumentsRefused:
            return Message("The tool would refuse these arguments.")
        return None


class DraftedExample(DraftedItem):
    name: Sentence = Field(description="A few words.")
    arguments: JsonObject
    outcome: Outcome
    result: Json = Field(None, description="If accepted: made-up data that fits `result_schema`.")
    error: str = Field("", description="If failing: a key of `errors`.")

    @property
    def lines(self) -> list[str | Message]:
        ending = self.error or ("" if self.result is None else compact(self.result))
        outcome = cases.OUTCOMES[self.outcome]
        return [self.name, compact(self.arguments), outcome, *filter(None, [ending])]


class DraftExamples(_CallDrafts[DraftedExample]):
    LABEL = Message("Draft examples")
    SENDS = Message("The tool's definition and errors, and the arguments of its examples.")
    INSTRUCTIONS = (
        "Draft example calls of `tool` that `examples` lacks, each with different arguments: one "
        "or two that are accepted, one that finds nothing if that can happen, one that the input "
        "schema refuses, and a failing one for each of `errors`."
    )
    ITEM = DraftedExample

    def material(self) -> JsonObject:
        return {
            "tool": self.definition,
            "result_schema": self.contract.schema,
            "errors": {code: case.wrong for code, case in self.tool.notes.errors.items()},
            "examples": {each.name: each.arguments for each in self.tool.notes.examples},
        }

    def obstacle(self, item: DraftedExample, sent: JsonObject) -> Message | None:
        known = self.tool.notes.examples
        if any(it.name == item.name or same(it.arguments, item.arguments) for it in known):
            return ALREADY_THERE
        refusal = self.refusal(item.arguments)
        if item.outcome is Outcome.REFUSED:
            return None if refusal else Message("The tool would accept these arguments.")
        if item.outcome is Outcome.FAILING and item.error not in self.tool.notes.errors:
            return Message("The tool has no such error.")
        if item.outcome is Outcome.ACCEPTED and item.result is not None:
            try:
                self.contract.for_one_call().succeed(item.result)
            except InvalidResult:
                return Message("The result does not fit the output schema.")
        return refusal

    def edit(self, items: list[DraftedExample], sent: JsonObject) -> BulkEdit:
        named = [
            (it.name, cases.example(it.arguments, it.outcome, it.result, it.error)) for it in items
        ]
        return EditTools(changes={self.tool_id: cases.add_examples(self.tool.document, named)})


class DraftedQuestion(DraftedItem):
    text: Sentence
    kind: Literal["direct", "indirect", "negative"]
    arguments: JsonObject = Field({}, description="A whole valid call, if the question gives one.")

    @property
    def lines(self) -> list[str | Message]:
        arguments = [compact(self.arguments)] if self.arguments else []
        return [self.text, KINDS[PromptKind(self.kind)], *arguments]


class DraftQuestions(_CallDrafts[DraftedQuestion]):
    LABEL = Message("Draft test questions")
    SENDS = Message(
        "The toolset's name, the tool's definition and questions, and the other tools' names with "
        "the start of their descriptions."
    )
    INSTRUCTIONS = (
        "Draft about eight things that real users would type and that `questions` lacks. A direct "
        "one names the `app`. An indirect one states only the goal, in words other than the "
        "description's. Both must be answered by `tool`. Add two negative ones, which sound close "
        "but which neither `tool` nor any of `other_tools` should answer."
    )
    ITEM = DraftedQuestion

    def material(self) -> JsonObject:
        settings = self.context.design.settings
        own = [prompt.text for prompt in settings.prompts if prompt.expect == self.tool.name]
        return {
            "app": settings.name,
            "tool": self.definition,
            "questions": own[:_MOST_QUESTIONS_SENT],
            "other_tools": self.other_tools,
        }

    def obstacle(self, item: DraftedQuestion, sent: JsonObject) -> Message | None:
        if any(prompt.text == item.text for prompt in self.context.design.settings.prompts):
            return ALREADY_THERE
        return self.refusal(item.arguments) if item.arguments and item.kind != "negative" else None

    def edit(self, items: list[DraftedQuestion], sent: JsonObject) -> BulkEdit:
        prompts = (
            Prompt(it.text)
            if it.kind == "negative"
            else Prompt(it.text, self.tool.name, it.kind == "direct", it.arguments)
            for it in items
        )
        return AddPrompts(questions=tuple(prompt.written().stored for prompt in prompts))
