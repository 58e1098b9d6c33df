"""Commands that design what a tool returns, and what it does to the world."""

from typing import Literal

from pydantic import Field

from toolstudio.design.edits import Edit
from toolstudio.design.notes import Effect
from toolstudio.design.responses import cases, effects, result_format
from toolstudio.design.responses.boundary_calls import boundary_calls
from toolstudio.runtime.notes import ErrorKind, Outcome
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import JsonObject
from toolstudio.services.toolsets import responses
from toolstudio.services.toolsets.commands.base import Command, CommandContext


class ApplyConvention(Command):
    action: Literal["convention"] = "convention"
    # The tool's field for each role that should not be guessed. An empty name means none.
    roles: dict[str, str] = Field(default_factory=dict)

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        edit, _ = responses.apply_convention(
            document, context.options, context.translate_for_tools, self.roles
        )
        return edit


class SetResultFormat(Command):
    action: Literal["format"] = "format"
    value: Literal["json", "text"]

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        return result_format.set_format(document, as_text=self.value == "text")


class AddError(Command):
    action: Literal["add-error"] = "add-error"
    kind: ErrorKind

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        return cases.add_error(document, self.kind)


class SaveTriedCall(Command):
    """Keeps a call from the Try tab as an example."""

    action: Literal["save-try"] = "save-try"
    # As JSON text, which keeps large numbers exact.
    arguments: str
    name: str = ""
    # An outcome, and for a failing one, a space and the code of its error.
    outcome: str = Field(pattern=f"^({'|'.join(Outcome)})( |$)")

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        chosen, _, code = self.outcome.partition(" ")
        outcome, tool = Outcome(chosen), context.contract(document)
        name = self.name.strip() or context.translate(cases.OUTCOMES[outcome])
        return cases.add_tried_call(document, tool, name, parse(self.arguments), outcome, code)


class SaveRefusals(Command):
    """Keeps every boundary call that the schema refuses as an example."""

    action: Literal["save-refusals"] = "save-refusals"

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        refused = [call for call in boundary_calls(context.contract(document)) if call.is_refused]
        names = (context.translate(call.label).replace("`", "") for call in refused)
        examples = (cases.example(call.arguments, Outcome.REFUSED) for call in refused)
        return cases.add_examples(document, zip(names, examples, strict=True))


class SetEffect(Command):
    action: Literal["effect"] = "effect"
    value: Effect

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        return effects.set_effect(document, self.value)


class AddRequestKey(Command):
    action: Literal["request-key"] = "request-key"

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        return effects.add_request_key(document, context.translate_for_tools)


class AddDryRun(Command):
    action: Literal["dry-run"] = "dry-run"

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        return effects.add_dry_run(document, context.translate_for_tools)
