"""Commands that change the toolset's settings."""

from typing import Literal

from pydantic import Field

from toolstudio.analysis.rubric import severities
from toolstudio.clients.client import Severity
from toolstudio.clients.registry import CLIENTS
from toolstudio.design.edits import Edit, Put, TargetRemoved, put
from toolstudio.design.responses import convention
from toolstudio.design.settings import ToolsetSettings
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import ABSENT, JsonObject, same
from toolstudio.services.toolsets import responses
from toolstudio.services.toolsets.commands.base import Command, CommandContext, CommandResult


class SetClient(Command):
    action: Literal["client"] = "client"
    client: str = Field(pattern=f"^({'|'.join(CLIENTS)})$")
    # Whether the toolset targets it.
    value: bool

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        chosen = set(ToolsetSettings(document).clients)
        chosen = chosen | {self.client} if self.value else chosen - {self.client}
        clients = [client for client in CLIENTS if client in chosen]
        return [put(document, ToolsetSettings.clients.pointer, clients)]


class SetSeverity(Command):
    action: Literal["severity"] = "severity"
    rule: str
    # Empty for the rule's own severity.
    value: Severity | Literal[""]

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        return severities.set_severity(ToolsetSettings(document), self.rule, self.value or None)


class AdoptConvention(Command):
    action: Literal["adopt"] = "adopt"
    # The language of the fields' names.
    language: Literal["en", "ko"]

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        settings = ToolsetSettings(document)
        return convention.adopt(settings, self.language, context.translate_for_tools)


class SwitchConventionNames(Command):
    """Gives all of the convention's fields their English or their Korean names."""

    action: Literal["switch-names"] = "switch-names"
    language: Literal["en", "ko"]

    def run(self, context: CommandContext) -> CommandResult:
        return CommandResult(undo=responses.switch_names(context.draft, self.language))


class ExplainConvention(Command):
    """Adds the paragraph about the convention to the server's instructions."""

    action: Literal["explain"] = "explain"

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        settings = ToolsetSettings(document)
        if settings.convention is None:
            return []
        return convention.explain(settings, settings.convention, context.translate_for_tools)


class RemovePrompt(Command):
    action: Literal["remove-prompt"] = "remove-prompt"
    # The prompt's JSON, since others may have moved it meanwhile.
    prompt: str

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        seen = parse(self.prompt)
        for position, prompt in enumerate(ToolsetSettings(document).prompts):
            if same(prompt.stored, seen):
                return [Put(f"{ToolsetSettings.prompts.pointer}/{position}", ABSENT, seen)]
        raise TargetRemoved
