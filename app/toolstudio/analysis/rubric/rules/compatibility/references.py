"""Will it load? References that some client cannot follow."""

import re

from toolstudio.analysis.rubric import fix_builders
from toolstudio.analysis.rubric.example_builders import (
    TEXT,
    fields,
    taking,
    with_input,
)
from toolstudio.analysis.rubric.rule import Finding, Fix, Hit, Hits, rule
from toolstudio.analysis.rubric.tool_shape import ToolShape
from toolstudio.clients.client import Severity
from toolstudio.design import edits
from toolstudio.design.edits import Edit
from toolstudio.design.tool import INPUT_SCHEMA, Tool
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.definitions import has_only_pointers, without_unused_types, written_out
from toolstudio.schema.json_values import JsonObject, as_object, compact
from toolstudio.schema.resolver import ref_pointer
from toolstudio.schema.walk import find_recursive_ref, walk

_SHARED_TYPE = re.compile(r"/(\$defs|definitions)/[^/]+")
_SHARED = {"$defs": {"Place": fields(city=TEXT)}}
_PLACE = {"$ref": "#/$defs/Place"}
# Types that each use the next one twice double the schema with every level.
_LONGEST_WRITTEN_OUT = 50_000


def _write_out(document: JsonObject, finding: Finding) -> Edit:
    """Writes out the references that the type brings along too, and drops the unused types."""
    old = as_object(pointers.find(document, INPUT_SCHEMA))
    if not has_only_pointers(old) or find_recursive_ref(walk(old)):
        return []
    # A binding knows a field by its pointer, which must not go to several places or to none.
    bound = compact(Tool.from_document(document).notes.draft_binding.stored)
    schema = edits.copy_of(old)
    start = pointers.parent(fix_builders.place(finding)).removeprefix(INPUT_SCHEMA)
    pending, length = [as_object(pointers.find(schema, start))], len(compact(old))
    for user in pending:
        if not (target := ref_pointer(user)) or target in bound:
            return []
        whole = written_out(user, pointers.find(schema, target))
        if whole is None or (length := length + len(compact(whole))) > _LONGEST_WRITTEN_OUT:
            return []
        user.clear()
        user.update(edits.copy_of(whole))
        pending += [node.schema for node in walk(user) if "$ref" in node.schema]
    return edits.edit_between(old, without_unused_types(schema), INPUT_SCHEMA)


_WRITE_OUT = Fix(Message("Write the type out in place"), _write_out)


@rule(
    None,
    Severity.WARNING,
    fix=_WRITE_OUT,
    message=Message("The `$ref` in `{field}` may not be followed. Write the type out in place."),
    reason=Message("The model is then shown a parameter with no structure."),
    bad=with_input(fields(origin=_PLACE) | _SHARED),
    good=taking(origin=fields(city=TEXT)),
)
def ref_not_followed(tool: ToolShape, _: None) -> Hits:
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
def ref_recursive(tool: ToolShape, _: None) -> Hits:
    if node := find_recursive_ref(tool.input.nodes):
        yield Hit(f"{node.pointer}/$ref", field=node.label)


@rule(
    None,
    Severity.HINT,
    fix=_WRITE_OUT,
    message=Message("The `$ref` in `{field}` points into another field. Move the type to `$defs`."),
    reason=Message("Some model APIs follow only references to `$defs`, and refuse the request."),
    bad=taking(origin=fields(city=TEXT), destination={"$ref": "#/properties/origin"}),
    good=with_input(fields(origin=_PLACE, destination=_PLACE) | _SHARED),
)
def ref_outside_definitions(tool: ToolShape, _: None) -> Hits:
    for node in tool.input.using("$ref"):
        if (target := ref_pointer(node.schema)) and not _SHARED_TYPE.fullmatch(target):
            yield Hit(f"{node.pointer}/$ref", field=node.label)
