"""Compares the resources, resource templates and MCP prompts of two designs."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from toolstudio.analysis.diff.change import Change, Impact
from toolstudio.analysis.diff.members import DISPLAY_ONLY, member_changes
from toolstudio.design.primitives import (
    PRIMITIVES,
    McpPrompt,
    Primitive,
    PromptArgument,
    ResourceTemplate,
)
from toolstudio.design.settings import ToolsetSettings
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import as_text

_COMPARED_SEPARATELY = ("description", "mimeType", "arguments")
_HARMLESS = (*DISPLAY_ONLY, "name", "uriTemplate", "size", "annotations")
# The name of such a variable appears in no address, unlike that of a query's `{?limit}`.
_PATH_VARIABLE = re.compile(r"\{(\+?)\w+\}")


def primitive_changes(old: ToolsetSettings, new: ToolsetSettings) -> Iterator[Change]:
    for kind in PRIMITIVES.values():
        if old.stored.get(kind.LIST) == new.stored.get(kind.LIST):
            continue
        before, after = (_by_identity(side.primitives(kind)) for side in (old, new))
        for key, (position, primitive) in (before | after).items():
            if key not in after:
                changes = [Change("removed", Impact.BREAKING, "", Message("It was removed."))]
            elif key not in before:
                changes = [Change("added", Impact.HARMLESS, "", Message("It was added."))]
            else:
                changes = list(_changes_within(before[key][1], primitive))
            yield from (_attach(primitive, position, change) for change in changes)


def _by_identity(listed: list[Primitive]) -> dict[tuple[str, int], tuple[int, Primitive]]:
    """A draft may list one address twice, so each key also counts the earlier uses."""
    found, uses = {}, Counter[str]()
    for position, each in enumerate(listed):
        is_template = isinstance(each, ResourceTemplate)
        identity = _PATH_VARIABLE.sub(r"{\1}", each.identity) if is_template else each.identity
        found[identity, uses[identity]] = position, each
        uses[identity] += 1
    return found


def _attach(primitive: Primitive, position: int, change: Change) -> Change:
    return replace(
        change,
        kind=f"{primitive.ID}-{change.kind}",
        pointer=f"/{primitive.LIST}/{position}{change.pointer}",
        message=primitive.labelled(change.message),
    )


def _changes_within(old: Primitive, new: Primitive) -> Iterator[Change]:
    if (prose := (old.description, new.description))[0].strip() != prose[1].strip():
        # A person picks a prompt. A model may be the one that picks a resource.
        impact = Impact.HARMLESS if isinstance(new, McpPrompt) else Impact.ROUTING
        message = Message("The description changed.")
        yield Change("description-changed", impact, "/description", message, prose)
    before, after = (as_text(each.stored.get("mimeType")) for each in (old, new))
    if before != after:
        impact = Impact.POSSIBLY_BREAKING if before else Impact.HARMLESS
        message = Message("`{key}` changed.", key="mimeType")
        change = Change("type-changed", impact, "/mimeType", message, (before, after))
        yield replace(change, is_framework_habit=(before, after) == ("", "text/plain"))
    if isinstance(old, McpPrompt) and isinstance(new, McpPrompt):
        yield from _argument_changes(old.arguments, new.arguments)
    yield from member_changes(old.stored, new.stored, "", _COMPARED_SEPARATELY, _HARMLESS)


def _argument_changes(old: list[PromptArgument], new: list[PromptArgument]) -> Iterator[Change]:
    before, after = ({each.name: each for each in side} for side in (old, new))
    for name in before | after:
        for change in _one_argument_changes(before.get(name), after.get(name)):
            message = change.message.with_values({"field": name})
            yield replace(
                change, kind=f"argument-{change.kind}", pointer="/arguments", message=message
            )


def _one_argument_changes(
    old: PromptArgument | None, new: PromptArgument | None
) -> Iterator[Change]:
    if new is None:
        yield Change("removed", Impact.BREAKING, "", Message("`{field}` was removed."))
    elif old is None and new.is_required:
        message = Message("`{field}` was added, and calls that were valid may not satisfy it.")
        yield Change("added", Impact.BREAKING, "", message)
    elif old is None:
        yield Change("added", Impact.HARMLESS, "", Message("`{field}` was added."))
    else:
        if new.is_required and not old.is_required:
            yield Change("narrowed", Impact.BREAKING, "", Message("`{field}` is now required."))
        if old.is_required and not new.is_required:
            yield Change("widened", Impact.HARMLESS, "", Message("`{field}` is now optional."))
        if (prose := (old.description, new.description))[0] != prose[1]:
            message = Message("The description of `{field}` changed.")
            yield Change("description-changed", Impact.HARMLESS, "", message, prose)
