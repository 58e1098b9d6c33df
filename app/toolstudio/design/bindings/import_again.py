"""Keeps what a designer set in a binding, when the API's document is imported again."""

from toolstudio.design import renames
from toolstudio.design.bindings.gaps import overridden_arguments
from toolstudio.design.edits import apply
from toolstudio.design.tool import INPUT_SCHEMA, Tool
from toolstudio.runtime.binding import Binding
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, JsonObject


def with_imported_binding(tool: Tool, imported: JsonObject) -> Tool:
    """The tool has the file's schemas by now, so its old places and sources no longer fit."""

    def own(*keys: str) -> JsonObject:
        return {key: tool.notes.binding[key] for key in keys if key in tool.notes.binding}

    # Many documents, such as FastAPI's, name no server, and some leave out their authentication.
    binding = own(Binding.server.key, Binding.security.key) | imported | own(Binding.pinned.key)
    return _without_pinned_arguments(
        Tool(tool.definition, tool.notes.replace(binding=binding), tool.id)
    )


def _without_pinned_arguments(tool: Tool) -> Tool:
    document = tool.document
    for name in overridden_arguments(tool):
        field = pointers.child(f"{INPUT_SCHEMA}/properties", name)
        if pointers.find(document, field) is not ABSENT:
            document, _ = apply(document, renames.remove(document, field))
    return Tool(document["definition"], tool.notes, tool.id)
