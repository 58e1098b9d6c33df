"""Finds what would stop a bound tool from calling its API."""

from collections.abc import Iterator

from toolstudio.design.tool import INPUT_SCHEMA, Tool
from toolstudio.i18n.message import Message
from toolstudio.runtime.binding import PATH_PARAMETER, Binding, Location, Place
from toolstudio.runtime.schema_parts import SchemaPart
from toolstudio.schema import pointers
from toolstudio.schema.json_values import as_object


def argument_names(tool: Tool) -> list[str]:
    return list(SchemaPart(as_object(pointers.find(tool.document, INPUT_SCHEMA))).fields)


def unplaced_arguments(tool: Tool) -> list[str]:
    places = tool.notes.draft_binding.arguments
    return [name for name in argument_names(tool) if name not in places]


def gaps(tool: Tool) -> Iterator[Message]:
    if not tool.notes.binding:
        return
    binding, arguments = Binding(tool.notes.binding), argument_names(tool)
    for name in unplaced_arguments(tool):
        yield Message("The argument `{name}` has no place in the request.", name=name)
    places: list[Place] = [place for name, place in binding.arguments.items() if name in arguments]
    places += binding.pinned
    if any(not place.name and place.location is not Location.BODY for place in places):
        yield Message("A value outside the body needs its name at the API.")
    for pin in (pin for pin in binding.pinned if pin.value is None and not pin.variable):
        yield Message("The pinned `{name}` has no value.", name=pin.name)
    given = {place.name for place in places if place.location is Location.PATH}
    needed = set(PATH_PARAMETER.findall(binding.path))
    for name in sorted(needed - given):
        yield Message("Nothing gives the path's `{name}` a value.", name=name)
    for name in sorted(given - needed):
        yield Message("The path has no `{name}`, so that value is never sent.", name=name)
    for code in sorted({*binding.errors.values()} - tool.notes.errors.keys()):
        yield Message("A status leads to the error `{code}`, which does not exist.", code=code)
