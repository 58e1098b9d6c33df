"""What makes a resource, a resource template or a prompt invalid MCP."""

import re
from collections.abc import Iterator

import jsonschema_rs

from toolstudio.design.primitives import (
    PRIMITIVES,
    McpPrompt,
    Primitive,
    Resource,
    ResourceTemplate,
)
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.shape_faults import ICONS, NAME, OBJECT, TEXT, Fault, faults_against
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import JsonObject, as_list

_NAMED: JsonObject = {"name": NAME, "title": TEXT, "description": TEXT}
_ANNOTATIONS = {
    "audience": {"type": "array", "items": {"enum": ["user", "assistant"]}},
    "priority": {"type": "number", "minimum": 0, "maximum": 1},
    "lastModified": TEXT,
}
_CONTENT = {"mimeType": TEXT, "annotations": OBJECT | {"properties": _ANNOTATIONS}}
_ARGUMENT = OBJECT | {
    "required": ["name"],
    "properties": _NAMED | {"required": {"type": "boolean"}},
}
_OWN_MEMBERS: dict[type[Primitive], JsonObject] = {
    Resource: _CONTENT | {"uri": TEXT, "size": {"type": "integer"}},
    ResourceTemplate: _CONTENT | {"uriTemplate": TEXT},
    McpPrompt: {"arguments": {"type": "array", "items": _ARGUMENT}},
}
_VALIDATORS = {
    kind: jsonschema_rs.validator_for(
        {
            "type": "object",
            "required": sorted({"name", kind.ID_KEY}),
            "properties": _NAMED | {"icons": ICONS, "_meta": OBJECT} | own,
        }
    )
    for kind, own in _OWN_MEMBERS.items()
}
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*+:")
# RFC 6570 has no hyphens in names, but servers use them and the SDKs' clients do not mind.
_VARIABLE = r"[\w.%-]++(?::[0-9]{1,4}|\*)?"
_URI_TEMPLATE = re.compile(rf"(?:[^{{}}]|\{{[+#./;?&]?{_VARIABLE}(?:,{_VARIABLE})*+\}})++")


def primitive_faults(settings: ToolsetSettings) -> Iterator[tuple[Primitive | None, Fault]]:
    """Yields each fault after the entry that has it. The pointers are into the settings."""
    for key, kind in PRIMITIVES.items():
        stored = settings.stored.get(key)
        if not isinstance(stored, list | None):
            yield None, Fault(f"/{key}", Message("`{key}` must be a list.", key=key))
        earlier: set[str] = set()
        for position, primitive in enumerate(settings.primitives(kind)):
            found = faults_against(_VALIDATORS[kind], as_list(stored)[position])
            for pointer, message in found or _naming_faults(primitive, earlier):
                yield primitive, Fault(f"/{key}/{position}{pointer}", message)
            earlier.add(primitive.identity)


def worded_faults(settings: ToolsetSettings) -> list[Fault]:
    """Returns the same faults, each with a message that says which entry has it."""
    return [
        Fault(fault.pointer, primitive.labelled(fault.message) if primitive else fault.message)
        for primitive, fault in primitive_faults(settings)
    ]


def without_invalid(settings: ToolsetSettings) -> ToolsetSettings:
    """One invalid entry would make a client refuse its whole list."""
    invalid = {tuple(fault.pointer.split("/")[1:3]) for _, fault in primitive_faults(settings)}
    lists = {
        key: [
            each.stored
            for at, each in enumerate(settings.primitives(kind))
            if (key, str(at)) not in invalid
        ]
        for key, kind in PRIMITIVES.items()
    }
    return ToolsetSettings(settings.stored | lists)


def _naming_faults(primitive: Primitive, earlier: set[str]) -> Iterator[Fault]:
    place, identity = f"/{primitive.ID_KEY}", primitive.identity
    if identity in earlier:
        yield Fault(place, Message("It is listed twice, so a client can ask for only one."))
    if isinstance(primitive, Resource) and not _SCHEME.match(identity):
        yield Fault(place, Message("A URI starts with a scheme, as in `docs://guide`."))
    if isinstance(primitive, ResourceTemplate) and not _URI_TEMPLATE.fullmatch(identity):
        yield Fault(place, Message("A URI template has each variable's name in its own braces."))
    names: set[str] = set()
    for position, argument in enumerate(
        primitive.arguments if isinstance(primitive, McpPrompt) else ()
    ):
        if argument.name in names:
            message = Message("The name `{name}` is already in use here.", name=argument.name)
            yield Fault(f"/arguments/{position}/name", message)
        names.add(argument.name)
