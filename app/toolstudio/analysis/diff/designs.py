"""Pairs the tools of two designs, and lists what changed."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from toolstudio.analysis.diff import behaviour
from toolstudio.analysis.diff.apps import app_changes
from toolstudio.analysis.diff.change import Change, Impact
from toolstudio.analysis.diff.members import member_changes
from toolstudio.analysis.diff.primitives import primitive_changes
from toolstudio.analysis.diff.renames import with_renames
from toolstudio.analysis.diff.schemas import schema_changes
from toolstudio.design import apps
from toolstudio.design.merge.pairing import all_but_name
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import TEXT_SCHEMA, Tool
from toolstudio.design.toolset import Design
from toolstudio.i18n.message import Message
from toolstudio.runtime.served_notes import result_schema
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject, as_object, as_text, inline

# Each hint's default, and the value that lets a client do more than it otherwise would.
_HINTS = {
    "readOnlyHint": (False, True),
    "destructiveHint": (True, False),
    "idempotentHint": (False, True),
    "openWorldHint": (True, False),
}
_COMPARED_SEPARATELY = ("name", "description", "inputSchema", "outputSchema", "annotations")


def changes_between(old: Design, new: Design) -> list[Change]:
    """Returns the changes from `old` to `new`, with the most severe first."""
    found = list(_settings_changes(old.settings, new.settings))
    pairs, removed, added = pair_tools(old.tools, new.tools)
    gone, fresh = Message("The tool was removed."), Message("The tool was added.")
    found += [
        _attach_tool(tool, Change("tool-removed", Impact.BREAKING, "", gone)) for tool in removed
    ]
    found += [_attach_tool(tool, Change("tool-added", Impact.ROUTING, "", fresh)) for tool in added]
    for before, after in pairs:
        found += [_attach_tool(after, change) for change in _tool_changes(before, after)]
    return sorted(found, key=lambda change: list(Impact).index(change.impact))


def _attach_tool(tool: Tool, change: Change) -> Change:
    # No model picks a tool that it does not see.
    is_unseen = change.impact is Impact.ROUTING and not tool.is_for_model
    impact = Impact.HARMLESS if is_unseen else change.impact
    return replace(change, impact=impact, tool=tool.name, tool_id=tool.id)


def pair_tools(
    old: list[Tool], new: list[Tool]
) -> tuple[list[tuple[Tool, Tool]], list[Tool], list[Tool]]:
    """Returns the matched pairs, the removed tools and the added tools.

    Tools are matched by name first, because callers know them by name. A renamed tool is then found
    by its id, or by an otherwise identical definition.
    """
    pairs = []
    keys: list[Callable[[Tool], str]] = [lambda t: t.name, lambda t: t.id, all_but_name]
    for key in keys:
        waiting = {key(tool): tool for tool in reversed(old)}
        pairs += [(waiting.pop(key(tool)), tool) for tool in new if key(tool) in waiting]
        old_ids, new_ids = ({pair[side].id for pair in pairs} for side in (0, 1))
        old, new = [t for t in old if t.id not in old_ids], [t for t in new if t.id not in new_ids]
    return pairs, old, new


def _settings_changes(old: ToolsetSettings, new: ToolsetSettings) -> Iterator[Change]:
    if old.server_name and new.server_name and old.server_name != new.server_name:
        message = Message("Renamed from `{old}`.", old=old.server_name)
        yield Change("server-renamed", Impact.POSSIBLY_BREAKING, "/serverName", message)
    yield from behaviour.settings_changes(old, new)
    yield from primitive_changes(old, new)
    if old.instructions.strip() != new.instructions.strip():
        changed, added = Message("The instructions changed."), Message("Instructions were added.")
        message = changed if old.instructions.strip() else added
        prose = old.instructions, new.instructions
        yield Change("instructions-changed", Impact.ROUTING, "/instructions", message, prose)


def _tool_changes(old: Tool, new: Tool) -> Iterator[Change]:
    before, after = as_object(old.definition), as_object(new.definition)
    if old.name != new.name:
        message = Message("Renamed from `{old}`.", old=old.name)
        yield Change("tool-renamed", Impact.BREAKING, "/name", message)
    prose = as_text(before.get("description")), as_text(after.get("description"))
    if prose[0].strip() != prose[1].strip():
        message = Message("The description changed.")
        yield Change("description-changed", Impact.ROUTING, "/description", message, prose)
    yield from with_renames(old, new, _field_changes)
    yield from behaviour.notes_changes(old.notes, new.notes)
    hints = as_object(before.get("annotations")), as_object(after.get("annotations"))
    yield from _hint_changes(*hints)
    yield from member_changes(*hints, "/annotations", tuple(_HINTS))
    yield from app_changes(before, after)
    before, after = (pointers.without(each, apps.PLACES) for each in (before, after))
    yield from member_changes(before, after, "", _COMPARED_SEPARATELY)


def _field_changes(old: Tool, new: Tool) -> Iterator[Change]:
    before, after = as_object(old.definition), as_object(new.definition)
    inputs = as_object(before.get("inputSchema")), as_object(after.get("inputSchema"))
    yield from schema_changes(*inputs, "input")
    yield from _output_changes(before, after)
    yield from _text_result_changes(old, new)


def _output_changes(before: JsonObject, after: JsonObject) -> list[Change]:
    match before.get("outputSchema"), after.get("outputSchema"):
        case dict(old), dict(new):
            return schema_changes(old, new, "output")
        case dict(), _:
            message = Message("The output schema was removed.")
            return [Change("output-removed", Impact.BREAKING, "/outputSchema", message)]
        case _, dict():
            message = Message("An output schema was added.")
            return [Change("output-added", Impact.HARMLESS, "/outputSchema", message)]
    return []


def _text_result_changes(old: Tool, new: Tool) -> Iterator[Change]:
    match result_schema(old.definition, old.notes), result_schema(new.definition, new.notes):
        case (dict(before), True), (dict(after), True):
            for change in schema_changes(before, after, "output"):
                yield replace(
                    change, pointer=change.pointer.replace("/outputSchema", TEXT_SCHEMA, 1)
                )


def _hint_changes(old: JsonObject, new: JsonObject) -> Iterator[Change]:
    for hint, (default, trusted) in _HINTS.items():
        before, after = old.get(hint, default), new.get(hint, default)
        if before == after:
            continue
        is_ignored = new.get("readOnlyHint") is True or hint == "openWorldHint"
        if before != trusted or is_ignored:
            impact = Impact.HARMLESS
        else:
            impact = Impact.BREAKING if hint == "readOnlyHint" else Impact.POSSIBLY_BREAKING
        message = Message("`{hint}` is now `{value}`.", hint=hint, value=inline(after))
        yield Change("hint-changed", impact, f"/annotations/{hint}", message)
