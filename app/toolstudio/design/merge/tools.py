"""Merges three versions of one tool."""

from collections.abc import Container, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from toolstudio.design import renames
from toolstudio.design.bindings.server_tool import target_of
from toolstudio.design.bindings.wrapper import unwrapped
from toolstudio.design.edits import apply, put
from toolstudio.design.merge import field_names, pins, renamed, results
from toolstudio.design.merge.conflicts import GuessedRename
from toolstudio.design.merge.values import Settle, ValueMerger, Versions, is_equal
from toolstudio.design.notes import ToolNotes
from toolstudio.design.tool import OUTPUT_SCHEMA, Tool, schema_root
from toolstudio.errors import StudioError
from toolstudio.runtime.binding import Binding
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, Json, as_object, canonical, unquoted
from toolstudio.schema.resolver import ref_pointer
from toolstudio.schema.walk import DEFINITIONS, walk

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
    guessed_renames: list[GuessedRename] = field(default_factory=list)
    # Where the file's result has new fields, which a result that was shaped does not take.
    unused_sources: list[str] = field(default_factory=list)
    # The new fields that look like renamed ones, but that a person has said are not.
    lookalikes: list[str] = field(default_factory=list)


def merge_tool(
    base: Tool | None, ours: Tool, theirs: Tool, settle: Settle, overruled: Container[str] = ()
) -> MergedTool:
    """With no base, every value that differs is a conflict, and so is a field on one side only."""
    if is_equal((base or ours).document, theirs.document):
        return MergedTool(ours)
    wrapper = ours.notes.draft_binding.wrapper
    base, theirs = base and unwrapped(base, wrapper), unwrapped(theirs, wrapper)
    tools = _with_common_definitions(results.in_our_format(Versions(base or theirs, ours, theirs)))
    in_studio = renamed.renamed_in_studio(tools.base, tools.ours)
    pinned = pins.pinned_fields(tools.base, ours.notes.draft_binding.pinned)
    guesses = {
        at: GuessedRename(f"{ours.name}.{pointers.last_key(at)}", name)
        for at, name in renamed.renamed_in_file(tools.base, tools.theirs, in_studio, pinned).items()
    }
    in_file = {at: guess.new for at, guess in guesses.items() if guess.id not in overruled}
    tools = pins.with_pins_followed(tools, in_file, settle)
    unpinned = {at: name for at, name in in_file.items() if at not in pinned}
    tools = field_names.with_common_names(tools, in_studio, unpinned)
    unused = results.unused_sources(*tools)
    tools = _with_result_settled(tools, settle)
    # That the studio renamed a field is a change to it, which its common name no longer shows.
    names = unpinned | in_studio
    disputed = (
        [field_names.pointer_after(at, names) for at in in_studio] if base else _fields(tools)
    )
    tools = _with_lone_fields_settled(tools, disputed, settle)
    documents = tools.map(lambda tool: tool.document)
    if not base:
        documents = documents._replace(base=_known_base(ours, theirs))
    merged = _with_used_definitions(ValueMerger(settle, _IDENTITIES).merge(documents), tools)
    lookalikes = [
        field_names.pointer_after(at, names | {at: guesses[at].new})
        for at in guesses.keys() - in_file
    ]
    return MergedTool(Tool.from_document(merged, ours.id), [*guesses.values()], unused, lookalikes)


def _known_base(ours: Tool, theirs: Tool) -> Json:
    """If both call the same thing, another name is one that was given in a studio."""
    is_same = bool(target_of(ours)) and target_of(ours) == target_of(theirs)
    return {"definition": {"name": theirs.name}} if is_same else {}


def _with_common_definitions(tools: Versions) -> Versions:
    """A model's class may get another name in the code, and with it its entry in `$defs`."""
    in_studio, in_file = (renamed.renamed_definitions(tools.base, each) for each in tools[1:])
    return field_names.with_common_names(tools, in_studio, in_file)


def _with_result_settled(tools: Versions, settle: Settle) -> Versions:
    """A reshaped result is one value. It conflicts only if it can no longer be made."""
    if not results.is_reshaped(tools.base, tools.ours):
        return tools
    versions = tools.map(results.result_of)
    is_broken = not is_equal(versions.ours, versions.theirs) and results.loses_a_source(*tools)
    result = settle(OUTPUT_SCHEMA, versions) if is_broken else versions.ours
    return tools.map(lambda tool: results.with_result(tool, result))


def _fields(tools: Versions) -> list[str]:
    return [node.pointer for tool in tools[1:] for node in tool.nodes() if node.is_field]


def _with_lone_fields_settled(tools: Versions, fields: Iterable[str], settle: Settle) -> Versions:
    """Asks about each of these fields that one side has, in an object that both have."""
    for pointer in fields:
        owner = pointers.parent(pointers.parent(pointer))
        versions = tools.map(partial(_find, pointer))
        is_lone = (versions.ours is ABSENT) != (versions.theirs is ABSENT)
        if not is_lone or ABSENT in tools.map(partial(_find, owner))[1:]:
            continue
        # If it stays, it counts as new on the side that has it.
        stays = settle(pointer, versions) is not ABSENT
        without = tools.map(partial(without_field, pointer))
        tools = tools._replace(base=without.base) if stays else without
    return tools


def _find(pointer: str, tool: Tool) -> Json:
    return pointers.find(tool.document, pointer)


def without_field(pointer: str, tool: Tool) -> Tool:
    document = tool.document
    with suppress(StudioError):
        document, _ = apply(document, renames.remove(document, pointer))
    return Tool.from_document(document, tool.id)


def _with_used_definitions(merged: Json, tools: Versions) -> Json:
    """One side may have removed an entry of `$defs` that the other side's field still uses."""
    pending = list(Tool.from_document(merged).nodes())
    for node in pending:
        root = schema_root(node.pointer)
        entry = root + (ref_pointer(node.schema) or "")
        holder = pointers.parent(entry)
        if holder.removeprefix(f"{root}/") not in DEFINITIONS:
            continue
        found = [each for each in tools.map(partial(_find, entry))[1:] if each is not ABSENT]
        if found and pointers.find(merged, entry) is ABSENT:
            entries = as_object(pointers.find(merged, holder)) | {
                pointers.last_key(entry): found[0]
            }
            merged, _ = apply(merged, [put(merged, holder, entries)])
            pending += walk(found[0], entry)
    return merged
