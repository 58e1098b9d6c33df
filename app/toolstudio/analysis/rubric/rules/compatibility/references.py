"""Will it load? References that some client cannot follow."""

import re

from toolstudio.analysis.rubric.context import ToolContext
from toolstudio.analysis.rubric.example_builders import (
    TEXT,
    fields,
    taking,
    with_input,
)
from toolstudio.analysis.rubric.rule import Hit, Hits, rule
from toolstudio.clients.client import Severity
from toolstudio.i18n.message import Message
from toolstudio.schema.resolver import ref_pointer
from toolstudio.schema.walk import find_recursive_ref

_SHARED_TYPE = re.compile(r"/(\$defs|definitions)/[^/]+")
_SHARED = {"$defs": {"Place": fields(city=TEXT)}}
_PLACE = {"$ref": "#/$defs/Place"}


@rule(
    None,
    Severity.WARNING,
    message=Message("The `$ref` in `{field}` may not be followed. Write the type out in place."),
    reason=Message("The model is then shown a parameter with no structure."),
    bad=with_input(fields(origin=_PLACE) | _SHARED),
    good=taking(origin=fields(city=TEXT)),
)
def ref_not_followed(tool: ToolContext, _: None) -> Hits:
    for node in tool.input.using("$ref"):
        yield Hit(f"{node.pointer}/$ref", field=node.label)


@rule(
    None,
    Severity.ERROR,
    message=Message("`{field}` contains itself. Write out as many levels as are needed."),
    reason=Message("The request fails with an error that names no tool."),
    bad=with_input(fields(origin=_PLACE) | {"$defs": {"Place": fields(within=_PLACE)}}),
    good=with_input(fields(origin=_PLACE) | _SHARED),
)
def ref_recursive(tool: ToolContext, _: None) -> Hits:
    if node := find_recursive_ref(tool.input.nodes):
        yield Hit(f"{node.pointer}/$ref", field=node.label)


@rule(
    None,
    Severity.HINT,
    message=Message("The `$ref` in `{field}` points into another field. Move the type to `$defs`."),
    reason=Message("Some model APIs follow only references to `$defs`, and refuse the request."),
    bad=taking(origin=fields(city=TEXT), destination={"$ref": "#/properties/origin"}),
    good=with_input(fields(origin=_PLACE, destination=_PLACE) | _SHARED),
)
def ref_outside_definitions(tool: ToolContext, _: None) -> Hits:
    for node in tool.input.using("$ref"):
        if (target := ref_pointer(node.schema)) and not _SHARED_TYPE.fullmatch(target):
            yield Hit(f"{node.pointer}/$ref", field=node.label)
