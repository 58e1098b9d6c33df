"""Merges three versions of one tool."""

from dataclasses import dataclass

from toolstudio.design import renames
from toolstudio.design.bindings.gaps import overridden_arguments
from toolstudio.design.edits import apply, put
from toolstudio.design.merge import field_names, results
from toolstudio.design.merge.values import Settle, ValueMerger, Versions, is_equal
from toolstudio.design.notes import ToolNotes
from toolstudio.design.tool import INPUT_SCHEMA, OUTPUT_SCHEMA, Tool
from toolstudio.runtime.binding import Binding
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, as_object, canonical, unquoted

_IDENTITIES = {
    ToolNotes.questions.pointer: unquoted,
    ToolNotes.former_names.pointer: canonical,
    ToolNotes.waivers.pointer: lambda it: canonical(
        [as_object(it).get(k) for k in ("rule", "pointer")]
    ),
    Binding.pinned.pointer: lambda it: unquoted(as_object(it).get("name")),
}


@dataclass(frozen=True)
class MergedTool:
    tool: Tool
    # The fields that the file seems to have renamed: each new name, by the field's old pointer.
    guessed_renames: dict[str, str]


def merge_tool(base: Tool | None, ours: Tool, theirs: Tool, settle: Settle) -> MergedTool:
    """With no base, nothing counts as removed, and every value that differs is a conflict."""
    if is_equal((base or ours).document, theirs.document):
        return MergedTool(ours, {})
    in_file = field_names.renamed_fields(base, theirs) if base else {}
    versions = _with_common_names(Versions(base or theirs, ours, theirs), in_file)
    versions = _without_pinned_arguments(versions)
    versions = _with_result_settled(versions, settle)
    documents = versions.map(lambda tool: tool.document)
    merged = ValueMerger(settle, _IDENTITIES).merge(
        documents if base else documents._replace(base={})
    )
    return MergedTool(Tool.from_document(merged, ours.id), in_file)


def _with_common_names(tools: Versions, in_file: dict[str, str]) -> Versions:
    """Where both renamed a field, the studio's name stays, and is bound to the file's."""
    in_studio = field_names.renamed_in_studio(tools.base, tools.ours)
    names = in_file | in_studio

    def renamed(tool: Tool, done: dict[str, str]) -> Tool:
        to_do = {at: name for at, name in names.items() if done.get(at) != name}
        moved = {field_names.pointer_after(at, done): name for at, name in to_do.items()}
        return field_names.with_fields_renamed(tool, moved)

    return Versions(*map(renamed, tools, ({}, in_studio, in_file)))


def _without_pinned_arguments(tools: Versions) -> Versions:
    """The file still has an argument that the studio pinned, and may even have changed it."""
    pins = tools.ours.notes.draft_binding.pinned

    def without(tool: Tool) -> Tool:
        document = tool.document
        for name in overridden_arguments(tool, pins):
            field = pointers.child(f"{INPUT_SCHEMA}/properties", name)
            place = pointers.child(Binding.arguments.pointer, name)
            if pointers.find(document, field) is not ABSENT:
                document, _ = apply(document, renames.remove(document, field))
            if pointers.find(document, place) is not ABSENT:
                document, _ = apply(document, [put(document, place, ABSENT)])
        return Tool.from_document(document, tool.id)

    return Versions(without(tools.base), tools.ours, without(tools.theirs))


def _with_result_settled(tools: Versions, settle: Settle) -> Versions:
    """A reshaped result is one value. It conflicts only if it can no longer be made."""
    if not results.is_reshaped(tools.base, tools.ours):
        return tools
    versions = tools.map(results.result_of)
    is_broken = not is_equal(versions.ours, versions.theirs) and results.loses_a_source(*tools)
    result = settle(OUTPUT_SCHEMA, versions) if is_broken else versions.ours
    return tools.map(lambda tool: results.with_result(tool, result))
