"""Commands that add and remove resources, resource templates, MCP prompts and their arguments."""

from typing import Literal

from pydantic import Field

from toolstudio.design import primitive_edits
from toolstudio.design.edits import NOT_AN_EDIT, Edit, put
from toolstudio.design.primitives import PRIMITIVES
from toolstudio.design.settings import ToolsetSettings
from toolstudio.errors import BadInput
from toolstudio.schema.json_values import ABSENT, JsonObject
from toolstudio.services.toolsets.commands.base import Command, CommandContext, DestructiveCommand


class AddPrimitive(Command):
    action: Literal["add-primitive"] = "add-primitive"
    # The key of the list to add to.
    kind: str = Field(pattern=f"^({'|'.join(PRIMITIVES)})$")

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        return primitive_edits.add_entry(ToolsetSettings(document), PRIMITIVES[self.kind])


class AddPromptArgument(Command):
    action: Literal["add-argument"] = "add-argument"
    # That of the prompt.
    pointer: str

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        return primitive_edits.add_argument(document, self.pointer)


class RemovePrimitive(DestructiveCommand):
    """Removes an entry, or one argument of a prompt."""

    action: Literal["remove"] = "remove"

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        if not primitive_edits.entry_pointer(self.pointer):
            raise BadInput(NOT_AN_EDIT)
        self.require_seen(document)
        return [put(document, self.pointer, ABSENT)]
