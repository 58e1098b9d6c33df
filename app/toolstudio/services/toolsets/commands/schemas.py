"""Commands that change the structure of an input or output schema."""

from typing import Literal

from toolstudio.design import renames, schema_edits
from toolstudio.design.edits import Edit, TargetRemoved, put
from toolstudio.design.links.edits import set_links
from toolstudio.design.links.uses import APART, use_at
from toolstudio.design.responses import cases
from toolstudio.design.tool import Tool
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, JsonObject
from toolstudio.services.toolsets.commands.base import Command, CommandContext, DestructiveCommand


class SetKind(DestructiveCommand):
    action: Literal["kind"] = "kind"
    # A JSON type, `union`, `any`, or a `$ref` such as `#/$defs/Address`.
    value: str

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        self.require_seen(document)
        return schema_edits.set_kind(document, self.pointer, self.value)


class SetRequired(Command):
    action: Literal["required"] = "required"
    pointer: str
    value: bool

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        return schema_edits.set_required(document, self.pointer, self.value)


class SetNullable(Command):
    action: Literal["nullable"] = "nullable"
    pointer: str
    value: bool

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        return schema_edits.set_nullable(document, self.pointer, self.value)


class AddSchema(Command):
    action: Literal["add-schema"] = "add-schema"
    pointer: str

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        return schema_edits.add_schema(document, self.pointer)


class AddField(Command):
    action: Literal["add-field"] = "add-field"
    pointer: str

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        return schema_edits.add_field(document, self.pointer)


class AddVariant(Command):
    action: Literal["add-variant"] = "add-variant"
    pointer: str

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        return schema_edits.add_variant(document, self.pointer)


class AddDefinition(Command):
    action: Literal["add-definition"] = "add-definition"
    pointer: str

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        return schema_edits.add_definition(document, self.pointer)


class ShareType(Command):
    action: Literal["share"] = "share"
    pointer: str

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        return schema_edits.share(document, self.pointer)


class Unlink(Command):
    """Keeps an argument or an error apart from those of its name in other tools."""

    action: Literal["unlink"] = "unlink"
    pointer: str

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        tool = Tool.from_document(document)
        if use_at(tool, self.pointer) is None:
            raise TargetRemoved
        return set_links(tool, {self.pointer: APART})


class MoveField(Command):
    action: Literal["up", "down"]
    pointer: str

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        return schema_edits.move(document, self.pointer, -1 if self.action == "up" else 1)


class Remove(DestructiveCommand):
    """Removes a schema, a field, a variant, a shared type, an error or an example."""

    action: Literal["remove"] = "remove"

    def edit(self, document: JsonObject, context: CommandContext) -> Edit:
        if pointers.find(document, self.pointer) is ABSENT:
            raise TargetRemoved
        self.require_seen(document)
        if cases.is_case(self.pointer):
            return [put(document, self.pointer, ABSENT)]
        return renames.remove(document, self.pointer)
