"""What the editor's scripts send for each control, and the edit that it stands for."""

from collections.abc import Callable
from typing import Self

from pydantic import BaseModel, Field, model_validator

from toolstudio.analysis.rubric import waivers
from toolstudio.clients.registry import CLIENTS
from toolstudio.design import renames, schema_edits
from toolstudio.design.edits import NOT_AN_EDIT, Edit, Put, put
from toolstudio.design.notes import Waiver
from toolstudio.design.responses import cases
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.errors import BadInput
from toolstudio.schema.json_values import JsonObject, compact
from toolstudio.services.toolsets.editing import as_name
from toolstudio.web.components import controls


class Action(BaseModel):
    action: str
    pointer: str = ""
    text: str = ""
    codec: str = Field("text", pattern=f"^({'|'.join(controls.CODECS)})$")
    # The JSON of the value that the control last showed. Empty if there was none.
    base: str = ""
    # The identity of each variant around the control, by its pointer.
    variants: dict[str, str] = {}
    # Changes to replay, for undo, redo and accepted proposals.
    steps: list[str] = []
    # Which rule a waiver is for, and whether for one `finding`, the `tool` or the `toolset`.
    rule: str = ""
    scope: str = "finding"
    # What a form's list of options was set to.
    choice: str = ""
    # Whether to send the form back, as well as the parts that follow every keystroke.
    redraw: bool = False
    # The mark of the list of tools that the page shows, which is sent only if it differs.
    listed: str = ""

    @model_validator(mode="after")
    def _can_be_stored(self) -> Self:
        """JSON can spell half of a surrogate pair, which UTF-8 cannot."""
        compact(vars(self)).encode()
        return self

    @property
    def name(self) -> str:
        return as_name(self.text)

    @property
    def waiver(self) -> Waiver:
        return Waiver.of(self.rule, self.text, self.pointer if self.scope == "finding" else None)


Interpreter = Callable[[JsonObject, Action], Edit]


def _set(document: JsonObject, action: Action) -> Edit:
    value = controls.read(action.codec, action.text)
    return schema_edits.set_value(document, action.pointer, value, controls.seen(action.base))


def _set_name(document: JsonObject, action: Action) -> Edit:
    return [Put(action.pointer, action.name, controls.seen(action.base))]


def _rename(document: JsonObject, action: Action) -> Edit:
    rename = cases.rename if cases.is_case(action.pointer) else renames.rename
    return rename(document, action.pointer, action.name)


def _remove(document: JsonObject, action: Action) -> Edit:
    if cases.is_case(action.pointer):
        return cases.remove(document, action.pointer)
    return schema_edits.remove(document, action.pointer, controls.seen(action.base))


def _target_client(fields: JsonObject, action: Action) -> Edit:
    chosen = set(ToolsetSettings(fields).clients)
    chosen = chosen | {action.pointer} if action.text else chosen - {action.pointer}
    clients = [client for client in CLIENTS if client in chosen]
    return [put(fields, ToolsetSettings.clients.pointer, clients)]


ON_A_TOOL: dict[str, Interpreter] = {
    "set": _set,
    "name": _set_name,
    "rename": _rename,
    "kind": lambda tool, it: schema_edits.set_kind(tool, it.pointer, it.text),
    "required": lambda tool, it: schema_edits.set_required(tool, it.pointer, bool(it.text)),
    "nullable": lambda tool, it: schema_edits.set_nullable(tool, it.pointer, bool(it.text)),
    "add-schema": lambda tool, it: schema_edits.add_schema(tool, it.pointer),
    "add-field": lambda tool, it: schema_edits.add_field(tool, it.pointer),
    "add-variant": lambda tool, it: schema_edits.add_variant(tool, it.pointer),
    "add-definition": lambda tool, it: schema_edits.add_definition(tool, it.pointer),
    "share": lambda tool, it: schema_edits.share(tool, it.pointer),
    "up": lambda tool, it: schema_edits.move(tool, it.pointer, -1),
    "down": lambda tool, it: schema_edits.move(tool, it.pointer, 1),
    "remove": _remove,
    "waive": lambda tool, it: waivers.grant_waiver(Tool.from_document(tool).notes, it.waiver),
    "unwaive": lambda tool, it: waivers.withdraw_waiver(Tool.from_document(tool).notes, it.waiver),
}
ON_A_TOOLSET: dict[str, Interpreter] = {
    "set": _set,
    "name": _set_name,
    "client": _target_client,
    "waive": lambda fields, it: waivers.grant_waiver(ToolsetSettings(fields), it.waiver),
    "unwaive": lambda fields, it: waivers.withdraw_waiver(ToolsetSettings(fields), it.waiver),
}


def intent(action: Action, known: dict[str, Interpreter]) -> Callable[[JsonObject], Edit]:
    if action.action not in known:
        raise BadInput(NOT_AN_EDIT)

    def interpret(document: JsonObject) -> Edit:
        schema_edits.require_variants(document, action.variants)
        return known[action.action](document, action)

    return interpret
