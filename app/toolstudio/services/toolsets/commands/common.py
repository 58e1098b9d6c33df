"""Commands for a tool and for the settings alike: waivers, and replaying known changes."""

from dataclasses import replace
from typing import Literal

from toolstudio.analysis.rubric import waivers
from toolstudio.design.edits import TOOLSET, Edit
from toolstudio.design.notes import ToolNotes, Waiver
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.errors import Conflict
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import JsonObject
from toolstudio.services.toolsets import editing
from toolstudio.services.toolsets.commands.base import (
    Command,
    CommandContext,
    CommandResult,
    EncodedChanges,
)


class WaiverCommand(Command):
    rule: str
    scope: Literal["finding", "tool", "toolset"] = "finding"
    # The finding's pointer, if the scope is one finding.
    pointer: str = ""

    def run(self, context: CommandContext) -> CommandResult:
        return super().run(replace(context, owner=TOOLSET) if self.scope == "toolset" else context)

    def waiver(self, reason: str = "") -> Waiver:
        return Waiver.of(self.rule, reason, self.pointer if self.scope == "finding" else None)

    @staticmethod
    def holder(document: JsonObject, owner: str) -> ToolNotes | ToolsetSettings:
        return ToolsetSettings(document) if owner == TOOLSET else Tool.from_document(document).notes


class GrantWaiver(WaiverCommand):
    action: Literal["waive"] = "waive"
    reason: str

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        return waivers.grant_waivers(
            self.holder(document, context.owner), [self.waiver(self.reason)]
        )


class WithdrawWaiver(WaiverCommand):
    action: Literal["unwaive"] = "unwaive"

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        return waivers.withdraw_waiver(self.holder(document, context.owner), self.waiver())


class Replay(Command):
    """Applies a previewed edit, an undo or a redo. With no steps, it changes nothing."""

    action: Literal["apply", "undo", "redo", "refresh"]
    steps: tuple[EncodedChanges, ...] = ()

    def run(self, context: CommandContext) -> CommandResult:
        changes = [change for step in self.steps for change in step]
        try:
            undo = editing.replay(context.draft, changes, follows_links=self.action == "apply")
            return CommandResult(undo=undo)
        except Conflict as conflict:
            # The later change is often the sender's own, made on another page, so nobody is blamed.
            message = Message("That step was not taken, because what it changes is different now.")
            raise Conflict(message) from conflict
