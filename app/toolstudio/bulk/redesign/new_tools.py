"""What the detail tool and the lookup tool have in common: they read, and call a new target."""

from toolstudio.bulk.edit import BulkContext
from toolstudio.design import edits
from toolstudio.design.bindings.edits import place_arguments
from toolstudio.design.bindings.gaps import gaps
from toolstudio.design.bindings.pinning import input_schema, own_arguments
from toolstudio.design.notes import Effect, ToolNotes
from toolstudio.design.responses import convention
from toolstudio.design.responses.effects import HINTS_OF
from toolstudio.design.tool import Tool
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.runtime.binding import PATH_PARAMETER, Binding, Location, Pin
from toolstudio.runtime.notes import Convention
from toolstudio.schema.definitions import without_unused_types
from toolstudio.schema.json_values import JsonObject, as_object
from toolstudio.schema.walk import DEFINITIONS


def closed_object(fields: JsonObject) -> JsonObject:
    """Returns the schema of an object that has all these fields, and no others."""
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }


def with_types_of(root: JsonObject, schema: JsonObject) -> JsonObject:
    """For a schema that was made of parts of `root`, and may refer to its named types."""
    return without_unused_types(schema | {key: root[key] for key in DEFINITIONS if key in root})


def reading_tool(sibling: Tool, definition: JsonObject) -> Tool:
    """It reads the same data as its sibling, so the same people may call it."""
    stated = as_object(as_object(sibling.definition).get("annotations"))
    world = {key: stated[key] for key in ("openWorldHint",) if key in stated}
    notes = ToolNotes().replace(effect=Effect.READS.value)
    if sibling.notes.callers:
        notes.update(callers=sibling.notes.callers)
    return Tool(definition | {"annotations": HINTS_OF[Effect.READS] | world}, notes)


def bind_beside(tool: Tool, sibling: Tool, target: str, notices: Notices) -> None:
    """Changes `tool`, so that it calls this path or tool of the server that its sibling calls."""
    if not (sibling.notes.has_target and (target := target.strip())):
        unbound = Message("`{tool}` calls nothing yet. Bind it, or write its handler.")
        notices.add(unbound.with_values({"tool": tool.name}))
        return
    theirs = sibling.notes.draft_binding.targets[0]
    if sibling.notes.binding:
        _bind_to_path(tool, sibling, theirs, target)
    else:
        # What comes from the environment, such as a tenant, holds for the whole server.
        pins = [pin.stored for pin in theirs.pinned if pin.variable]
        binding = Binding().replace(tool=target, **({"pinned": pins} if pins else {}))
        tool.notes.update(binding=binding.stored)
    unchecked = Message(
        "The studio cannot see what `{target}` takes and returns. Check the API tab of `{tool}`."
    )
    notices.add(unchecked.with_values({"target": target, "tool": tool.name}))
    for _, gap in gaps(tool):
        notices.add(gap, tool.name)


def _bind_to_path(tool: Tool, sibling: Tool, theirs: Binding, path: str) -> None:
    if not path.startswith("/"):
        raise BadInput(Message("A path starts with `/`."))
    in_path = PATH_PARAMETER.findall(path)
    pins = [pin.stored for pin in theirs.pinned if _is_needed(pin, in_path)]
    shared = {
        name: place.stored
        for name, place in theirs.arguments.items()
        if place.location is Location.PATH and place.name in in_path
        if name in own_arguments(sibling)
    }
    fields = {name: own_arguments(sibling)[name] for name in shared} | own_arguments(tool)
    schema = with_types_of(input_schema(sibling), closed_object(fields))
    tool.definition["inputSchema"] = schema | with_types_of(
        input_schema(tool), closed_object(fields)
    )
    keys = (Binding.server.key, Binding.security.key)
    binding = Binding({key: theirs.stored[key] for key in keys if key in theirs.stored})
    binding.update(method="GET", path=path, arguments=shared, **({"pinned": pins} if pins else {}))
    tool.notes.update(binding=binding.stored)
    edits.apply_in_place(tool.document, place_arguments(tool.document))


def _is_needed(pin: Pin, in_path: list[str]) -> bool:
    """A header or a secret is about the whole API. A filter is about the sibling's own request."""
    if pin.location is Location.PATH:
        return pin.name in in_path
    is_secret = bool(pin.variable) and pin.location is not Location.BODY
    return is_secret or pin.location is Location.HEADER


def in_usual_shape(
    tool: Tool, context: BulkContext, is_listing: bool, corrections: dict[str, str] | None = None
) -> tuple[Tool, edits.Edit]:
    """Returns it with the fields that all the toolset's answers share, and the edit to it."""
    names = context.design.settings.convention or Convention()
    edit = convention.apply_to_tool(
        tool.document, names, is_listing, context.translate_for_tools, corrections
    )
    return Tool.from_document(edits.apply(tool.document, edit)[0], tool.id), edit
