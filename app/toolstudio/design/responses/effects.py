"""What a tool does to the world, the hints that follow from it, and the arguments that guard it."""

from collections.abc import Mapping
from copy import deepcopy

from toolstudio.design.edits import Edit, edit_between
from toolstudio.design.notes import Effect, ToolNotes
from toolstudio.design.tool import Tool
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message, Translate
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject, as_list, as_object

HINTS_OF = {
    Effect.READS: {"readOnlyHint": True, "destructiveHint": False, "idempotentHint": True},
    Effect.REVERSIBLE: {"readOnlyHint": False, "destructiveHint": False},
    Effect.HARD_TO_UNDO: {"readOnlyHint": False, "destructiveHint": True},
}
_EMPTY: JsonObject = {"definition": {}, "notes": {}}
JUSTIFIED_HINTS = ("readOnlyHint", "destructiveHint", "openWorldHint")
GUARDS = {
    "log": Message("Audit log"),
    "cap": Message("Cap on amounts or counts"),
    "allowList": Message("Allow-list"),
}
_REQUEST_KEY = Message("Make one up for each action. Sending it again never repeats the action.")
_DRY_RUN = Message("Check and describe the action without carrying it out.")


def effect_of(hints: JsonObject, notes: ToolNotes) -> Effect | None:
    """As chosen, or else as far as the hints tell."""
    if notes.effect:
        return notes.effect
    if hints.get("readOnlyHint") is True:
        return Effect.READS
    if hints.get("readOnlyHint") is False and isinstance(hints.get("destructiveHint"), bool):
        return Effect.HARD_TO_UNDO if hints["destructiveHint"] else Effect.REVERSIBLE
    return None


def set_effect(document: JsonObject, effect: Effect) -> Edit:
    definition = as_object(document["definition"])
    old = as_object(definition.get("annotations"))
    hints = old | HINTS_OF[effect]
    # Any read is safe to repeat. That says nothing of a write, and clients would retry it.
    if old.get("readOnlyHint") is True and effect is not Effect.READS:
        hints["idempotentHint"] = False
    notes = Tool.from_document(document).notes.replace(effect=effect.value)
    return edit_between(document, Tool(definition | {"annotations": hints}, notes).document, "")


def set_hints(tool: Tool, values: Mapping[str, bool | None]) -> Edit:
    """None removes a hint. A chosen effect gives way to hints that now say otherwise."""
    if not isinstance(tool.definition, dict):
        raise BadInput(Message("Mend the errors in this tool first."))
    merged = as_object(tool.definition.get("annotations")) | dict(values)
    hints = {key: value for key, value in merged.items() if values.get(key, True) is not None}
    document = Tool(tool.definition | {"annotations": hints}, tool.notes).document
    dropped = [] if hints else ["/definition/annotations"]
    is_retold = not values.keys().isdisjoint(("readOnlyHint", "destructiveHint"))
    if is_retold and tool.notes.effect not in (None, effect_of(hints, ToolNotes())):
        dropped.append(ToolNotes.effect.pointer)
    return edit_between(tool.document, _EMPTY | pointers.without(document, dropped), "")


def add_request_key(document: JsonObject, translate: Translate) -> Edit:
    """It is required, because only then is every call safe to repeat."""
    key = "7f3a9c2e-first-try"
    field = {
        "type": "string",
        "description": translate(_REQUEST_KEY),
        "minLength": 8,
        "maxLength": 64,
    }
    tool = _with_argument(document, "request_key", field | {"examples": [key]})
    definition, schema = tool["definition"], tool["definition"]["inputSchema"]
    schema["required"] = [*as_list(schema.get("required")), "request_key"]
    definition["annotations"] = as_object(definition.get("annotations")) | {"idempotentHint": True}
    for example in Tool.from_document(tool).notes.examples:
        as_object(example.arguments).setdefault("request_key", key)
    return edit_between(document, tool, "")


def add_dry_run(document: JsonObject, translate: Translate) -> Edit:
    field = {"type": "boolean", "description": translate(_DRY_RUN), "default": False}
    return edit_between(document, _with_argument(document, "dry_run", field), "")


def _with_argument(document: JsonObject, name: str, field: JsonObject) -> JsonObject:
    tool = deepcopy(document)
    schema = pointers.find(tool, "/definition/inputSchema")
    if not isinstance(schema, dict):
        raise BadInput(Message("Every tool needs an input schema, even one without arguments."))
    if name in as_object(schema.get("properties")):
        raise BadInput(Message("The name `{name}` is already in use here.", name=name))
    schema["properties"] = as_object(schema.get("properties")) | {name: field}
    return tool
