"""Commands that store what a person typed into one control."""

from dataclasses import astuple
from typing import Literal

from pydantic import Field

from toolstudio.analysis.text.name_suggestions import (
    is_title,
    suggest_field_name,
    suggest_tool_name,
)
from toolstudio.design import app_edits, renames, schema_edits, text_codecs
from toolstudio.design.anchors import title_pointer
from toolstudio.design.edits import Edit, Put, Rename, ValueChanged, put
from toolstudio.design.fingerprints import changed_fingerprints
from toolstudio.design.responses import cases
from toolstudio.design.tool import INPUT_SCHEMA
from toolstudio.errors import Conflict
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject
from toolstudio.services.toolsets import editing, responses
from toolstudio.services.toolsets.commands.base import Command, CommandContext, CommandResult


class TextConflict(Conflict):
    """Someone else changed the text. Sending the command again with `base` replaces theirs."""

    def __init__(self, theirs: str, base: str) -> None:
        super().__init__(Message("Someone else changed this in the meantime."))
        self.theirs, self.base = theirs, base


class TextCommand(Command):
    pointer: str
    text: str
    # How the text is read as a value.
    codec: str = Field("text", pattern=f"^({'|'.join(text_codecs.CODECS)})$")
    # The JSON of the value that the control last showed. Empty if there was none.
    base: str = ""

    def run(self, context: CommandContext) -> CommandResult:
        try:
            applied = self.save(context)
        except ValueChanged as conflict:
            theirs = text_codecs.show(self.codec, conflict.theirs)
            raise TextConflict(theirs, text_codecs.base_of(conflict.theirs)) from conflict
        return CommandResult(
            undo=applied.undo,
            base=text_codecs.base_of(pointers.find(applied.after, self.pointer)),
            fingerprints=changed_fingerprints(applied.before, applied.after, self.pointer),
        )


class SetText(TextCommand):
    action: Literal["set"] = "set"

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        value, seen = text_codecs.read(self.codec, self.text), text_codecs.value_of_base(self.base)
        if self.pointer in app_edits.POINTERS:
            return app_edits.set_value(document, self.pointer, value, seen)
        return schema_edits.set_value(document, self.pointer, value, seen)


class SetName(TextCommand):
    """Names a tool or the toolset. Unlike other texts, a name is trimmed and cannot be empty."""

    action: Literal["name"] = "name"

    def run(self, context: CommandContext) -> CommandResult:
        suggested = self._suggested_name(context)
        return super().run(context).model_copy(update={"suggested_name": suggested})

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        typed, seen = editing.as_name(self.text), text_codecs.value_of_base(self.base)
        if name := self._suggested_name(context):
            return [Put(self.pointer, name, seen), put(document, title_pointer(document), typed)]
        return [Put(self.pointer, typed, seen)]

    def _suggested_name(self, context: CommandContext) -> str:
        if self.pointer != "/definition/name" or not is_title(self.text.strip()):
            return ""
        taken = {entry.name for entry in context.draft.entries() if entry.id != context.owner}
        return suggest_tool_name(self.text, taken)


class RenameRole(Command):
    """Renames one of the response convention's fields, in every tool that has it."""

    action: Literal["rename-role"] = "rename-role"
    # That of the role in the toolset's settings, such as `/responses/total`.
    pointer: str
    text: str

    def run(self, context: CommandContext) -> CommandResult:
        role, name = pointers.last_key(self.pointer), editing.as_name(self.text)
        return CommandResult(undo=responses.rename_role(context.draft, role, name))


class RenameKey(Command):
    """Renames a field, a shared type, an error or an example."""

    action: Literal["rename"] = "rename"
    pointer: str
    text: str

    def run(self, context: CommandContext) -> CommandResult:
        applied = self.save(context)
        suggested = self._suggested_name(applied.before, context)
        return CommandResult(undo=applied.undo, suggested_name=suggested)

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        typed = editing.as_name(self.text)
        if cases.is_case(self.pointer):
            return [Rename(self.pointer, typed)]
        if name := self._suggested_name(document, context):
            title = f"{self.pointer}/title"
            titled = schema_edits.set_value(document, title, typed, pointers.find(document, title))
            return titled + renames.rename(document, self.pointer, name)
        return renames.rename(document, self.pointer, typed)

    def _suggested_name(self, document: JsonObject, context: CommandContext) -> str:
        typed = editing.as_name(self.text)
        if cases.is_case(self.pointer) or not is_title(typed):
            return ""
        node = renames.node_at(document, self.pointer)
        if not node.is_field or node.value is False or typed == node.name:
            return ""
        # A result's fields may be named in any language. Such a name is meant if the toolset's
        # convention has it, or if it is typed again after it became the title.
        convention = context.draft.settings.convention
        meant = (node.schema.get("title"), *(astuple(convention) if convention else ()))
        if typed in meant and not pointers.is_within(self.pointer, INPUT_SCHEMA):
            return ""
        siblings = pointers.find(document, pointers.parent(self.pointer))
        return suggest_field_name(typed, {*siblings} - {node.name})
