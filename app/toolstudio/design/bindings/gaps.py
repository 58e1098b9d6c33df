"""Finds what would stop a bound tool from calling its API."""

from collections.abc import Iterable, Iterator, Sequence

from toolstudio.design.bindings.cases import for_each_target, for_target
from toolstudio.design.tool import INPUT_SCHEMA, Tool
from toolstudio.i18n.message import Message
from toolstudio.runtime.binding import (
    BASE64,
    PATH_PARAMETER,
    Binding,
    Location,
    Pin,
    Place,
    SchemeKind,
)
from toolstudio.runtime.schema_parts import SchemaPart
from toolstudio.schema import pointers
from toolstudio.schema.json_values import as_list, as_object, compact, unquoted
from toolstudio.schema.shape import flatten
from toolstudio.schema.walk import required_names


def argument_names(tool: Tool) -> list[str]:
    return list(SchemaPart(as_object(pointers.find(tool.document, INPUT_SCHEMA))).fields)


def unplaced_arguments(tool: Tool) -> list[str]:
    unplaced = (
        name
        for each in for_each_target(tool)
        for name in argument_names(each)
        if name not in each.notes.draft_binding.arguments
    )
    return list(dict.fromkeys(unplaced))


def argument_places(tool: Tool) -> dict[str, Place]:
    """An argument of an MCP server's tool has a name there, and no location."""
    binding, names = tool.notes.draft_binding, argument_names(tool)
    if binding.cases:
        return {k: v for it in for_each_target(tool) for k, v in argument_places(it).items()}
    if tool.notes.binding:
        places = binding.arguments
        return {name: places[name] for name in names if name in places}
    served = binding.names
    return {
        name: Place().replace(name=served.get(pointers.child("/properties", name)) or name)
        for name in names
    }


def overridden_arguments(tool: Tool, pins: list[Pin]) -> list[str]:
    """Returns the arguments whose place is taken by one of these pinned values."""
    pinned = set(map(_address, pins))
    places = argument_places(tool) if pins else {}
    return [name for name, place in places.items() if _address(place) in pinned]


def _address(place: Place) -> tuple[Location | None, str]:
    return place.location, place.name.lower() if place.location is Location.HEADER else place.name


def gaps(tool: Tool) -> Iterator[tuple[str, Message]]:
    """Yields each with the pointer of the part of the binding that would mend it."""
    binding = tool.notes.draft_binding
    # An import binds each tool to a server's by name alone, which leaves nothing open.
    if binding.stored.keys() <= {Binding.tool.key} or not tool.notes.has_target:
        return
    if not binding.cases:
        yield from _target_gaps(tool, binding)
        return
    yield from _switch_gaps(tool, binding)
    for position, target in enumerate(binding.targets):
        own = for_target(tool, target)
        for _, gap in _target_gaps(own, own.notes.draft_binding):
            said = Message("For `{value}`: {gap}", value=target.when, gap=gap)
            yield f"{pointers.child(Binding.cases.pointer, position)}/{Binding.when.key}", said


def _switch_gaps(tool: Tool, binding: Binding) -> Iterator[tuple[str, Message]]:
    schema, name = as_object(pointers.find(tool.document, INPUT_SCHEMA)), binding.switch
    field = flatten(schema, as_object(as_object(schema.get("properties")).get(name)))
    if name not in required_names(schema):
        missing = Message("`{name}` picks what to call, so it must be a required argument.")
        yield Binding.switch.pointer, missing.with_values({"name": name})
    known = [target.when for target in binding.targets]
    for value in map(unquoted, as_list(field.get("enum"))):
        if known.count(value) != 1:
            unclear = Message("The value `{value}` needs exactly one target.", value=value)
            yield Binding.switch.pointer, unclear


def _target_gaps(tool: Tool, binding: Binding) -> Iterator[tuple[str, Message]]:
    for name in unplaced_arguments(tool) if tool.notes.binding else ():
        unplaced = Message("The argument `{name}` has no place in the request.", name=name)
        yield Binding.arguments.pointer, unplaced
    for name in overridden_arguments(tool, binding.pinned):
        taken = Message("A pinned value has the place of `{name}`, so it is never sent.", name=name)
        yield pointers.child(Binding.arguments.pointer, name) + "/name", taken
    yield from _file_gaps(tool, binding)
    places = _places(binding, argument_names(tool))
    for at, place in places.items():
        if not place.name and place.location is not Location.BODY:
            yield f"{at}/name", Message("A value outside the body needs its name at the API.")
        if isinstance(place, Pin) and place.value is None and not place.variable:
            yield f"{at}/value", Message("The pinned `{name}` has no value.", name=place.name)
    yield from ((Binding.path.pointer, gap) for gap in _path_gaps(binding.path, places.values()))
    for code in sorted({*binding.errors.values()} - tool.notes.errors.keys()):
        missing = Message("A status leads to the error `{code}`, which does not exist.", code=code)
        yield Binding.errors.pointer, missing


def _file_gaps(tool: Tool, binding: Binding) -> Iterator[tuple[str, Message]]:
    fields = SchemaPart(as_object(pointers.find(tool.document, INPUT_SCHEMA))).fields
    has_parts = binding.media_type.startswith("multipart/")
    for name, place in binding.arguments.items():
        if place.style != BASE64 or name not in fields:
            continue
        at = pointers.child(Binding.arguments.pointer, name) + "/style"
        if place.location is not Location.BODY or bool(place.name) != has_parts:
            yield at, Message("A file must be a part of a multipart body, or the whole body.")
        elif BASE64 not in compact([name, *fields[name].schemas.values()]).lower():
            yield at, Message("Say in its description that `{name}` must be base64.", name=name)


def _places(binding: Binding, arguments: list[str]) -> dict[str, Place]:
    """Returns the place of each argument, pinned value and API key, by its pointer."""
    places = binding.arguments
    placed = {
        pointers.child(Binding.arguments.pointer, n): places[n] for n in arguments if n in places
    }
    pinned = {
        pointers.child(Binding.pinned.pointer, n): pin for n, pin in enumerate(binding.pinned)
    }
    keys = {
        pointers.child(f"{Binding.security.pointer}/{n}", name): scheme
        for n, option in enumerate(binding.security)
        for name, scheme in option.items()
        if scheme.kind is SchemeKind.API_KEY
    }
    return placed | pinned | keys


def _path_gaps(path: str, places: Iterable[Place]) -> Iterator[Message]:
    given = {place.name for place in places if place.location is Location.PATH}
    needed = set(PATH_PARAMETER.findall(path))
    for name in sorted(needed - given):
        yield Message("Nothing gives the path's `{name}` a value.", name=name)
    for name in sorted(given - needed):
        yield Message("The path has no `{name}`, so that value is never sent.", name=name)


def lacks_address(binding: Binding) -> bool:
    """This is no gap, because an API's address often differs from one installation to the next."""
    return not all(each.server.startswith(("http://", "https://")) for each in binding.targets)


def gap_notices(tools: Iterable[Tool]) -> list[Message]:
    return [
        Message("The binding of `{tool}` is incomplete. {gap}", tool=tool.name, gap=gap)
        for tool in tools
        for _, gap in gaps(tool)
    ]


def export_notices(tools: Sequence[Tool]) -> list[Message]:
    """Returns what the owner of a generated server should know before its first call."""
    bound = (tool for tool in tools if tool.notes.binding)
    lacking = [tool.name for tool in bound if lacks_address(tool.notes.draft_binding)]
    no_address = Message(
        "Not every binding has the API's full address ({tools}). Set `UPSTREAM_URL` when you "
        "start the server.",
        tools=", ".join(lacking[:3]) + ", …" * (len(lacking) > 3),
    )
    return gap_notices(tools) + [no_address] * bool(lacking)
