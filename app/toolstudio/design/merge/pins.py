"""Keeps a pinned value on its argument, which the file still has and may have changed."""

from toolstudio.design import renames
from toolstudio.design.bindings.gaps import argument_places, overridden_arguments
from toolstudio.design.edits import apply, put
from toolstudio.design.merge.values import Settle, Versions
from toolstudio.design.tool import INPUT_SCHEMA, Tool
from toolstudio.runtime.binding import Binding, Pin
from toolstudio.runtime.schema_parts import SchemaPart
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, as_object
from toolstudio.schema.shape import types

_ARGUMENTS = f"{INPUT_SCHEMA}/properties"


def pinned_fields(tool: Tool, pins: list[Pin]) -> list[str]:
    return [pointers.child(_ARGUMENTS, name) for name in overridden_arguments(tool, pins)]


def with_pins_followed(tools: Versions, in_file: dict[str, str], settle: Settle) -> Versions:
    """Returns the three without the pinned arguments."""
    old = tools.ours.notes.draft_binding.pinned
    followed = (_followed(pin, tools, in_file, settle) for pin in old)
    new = [pin for pin in followed if pin is not None]
    ours = tools.ours
    if new != old:
        stored = [pin.stored for pin in new] or ABSENT
        document, _ = apply(ours.document, [put(ours.document, Binding.pinned.pointer, stored)])
        ours = Tool.from_document(document, ours.id)
    return Versions(_without(tools.base, old), ours, _without(tools.theirs, new))


def _followed(pin: Pin, tools: Versions, in_file: dict[str, str], settle: Settle) -> Pin | None:
    """It is a conflict if the argument is gone or retyped. The file's side is to have no pin."""
    base, _, theirs = tools
    fields = pinned_fields(base, [pin])
    if not fields or pin.name in (each.name for each in theirs.notes.draft_binding.pinned):
        return pin
    old_name = pointers.last_key(fields[0])
    name = next(iter(overridden_arguments(theirs, [pin])), in_file.get(fields[0], old_name))
    if place := argument_places(theirs).get(name):
        was = argument_places(base)[old_name].stored
        own = {key: value for key, value in pin.stored.items() if key not in was}
        pin = pin if place.stored == was else Pin(place.stored | own)
        accepted = _types(theirs, name)
        if not accepted or _types(base, old_name) <= accepted:
            return pin
    now = pointers.find(theirs.document, pointers.child(_ARGUMENTS, name))
    versions = Versions(pointers.find(base.document, fields[0]), {"pinned": pin.stored}, now)
    return pin if settle(fields[0], versions) is versions.ours else None


def _types(tool: Tool, name: str) -> set[str]:
    field = SchemaPart(as_object(pointers.find(tool.document, INPUT_SCHEMA))).fields[name]
    return {kind for schema in field.schemas.values() for kind in types(schema)} - {"null"}


def _without(tool: Tool, pins: list[Pin]) -> Tool:
    document = tool.document
    for field in pinned_fields(tool, pins):
        place = pointers.child(Binding.arguments.pointer, pointers.last_key(field))
        if pointers.find(document, field) is not ABSENT:
            document, _ = apply(document, renames.remove(document, field))
        if pointers.find(document, place) is not ABSENT:
            document, _ = apply(document, [put(document, place, ABSENT)])
    return Tool.from_document(document, tool.id)
