"""Merges an import into an existing design, keeping whatever the file's format cannot express."""

from collections import defaultdict, deque

from toolstudio.design.bindings.import_again import with_imported_binding
from toolstudio.design.naming import new_id
from toolstudio.design.notes import ToolNotes
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.formats.conversion import Imported, Source
from toolstudio.schema.json_values import as_object


def match_tools(existing: list[Tool], incoming: list[Tool]) -> dict[str, Tool]:
    """Maps each incoming tool's id to the existing tool of the same name, or else the same id."""
    by_name: dict[str, deque[Tool]] = defaultdict(deque)
    for tool in existing:
        by_name[tool.name].append(tool)
    found = {tool.id: by_name[tool.name].popleft() for tool in incoming if by_name[tool.name]}
    unmatched = {tool.id: tool for left in by_name.values() for tool in left}
    return {tool.id: unmatched[tool.id] for tool in incoming if tool.id in unmatched} | found


def merge_import(
    existing: Design, imported: Imported, chosen: list[Tool], removes_others: bool
) -> Design:
    """Merges the chosen tools in. `removes_others` removes only tools that the file lacks."""
    pairs = match_tools(existing.tools, imported.design.tools)
    updated = {
        pairs[t.id].id: _merge_tool(pairs[t.id], t, imported.source)
        for t in chosen
        if t.id in pairs
    }
    in_file = {tool.id for tool in pairs.values()}
    kept = [updated.get(t.id, t) for t in existing.tools if t.id in in_file or not removes_others]
    added = [Tool(t.definition, t.notes, new_id()) for t in chosen if t.id not in pairs]
    spared = {tool.name for tool in kept if tool.id not in in_file}
    settings = _keep_prompts_for(
        spared, existing.settings, _merge_settings(existing.settings, imported)
    )
    return Design(settings, kept + added)


def _keep_prompts_for(
    names: set[str], old: ToolsetSettings, new: ToolsetSettings
) -> ToolsetSettings:
    """Keeps the old prompts of the named tools, which the file does not cover."""
    texts = {prompt.text for prompt in new.prompts}
    lacking = [each for each in old.prompts if each.expect in names and each.text not in texts]
    return new.with_prompts(new.prompts + lacking)


def _merge_tool(old: Tool, new: Tool, source: Source) -> Tool:
    if source.is_whole:
        return Tool(new.definition, ToolNotes(old.notes.stored | new.notes.stored), old.id)
    given = {
        k: v
        for k, v in as_object(new.definition).items()
        if source.has_schemas or k != "inputSchema"
    }
    # Hints that a format only implies, as an HTTP method does, give way to designed ones.
    if hints := as_object(as_object(old.definition).get("annotations")):
        given["annotations"] = as_object(given.get("annotations")) | hints
    notes = ToolNotes(new.notes.stored | old.notes.stored)
    merged = Tool(as_object(old.definition) | given, notes, old.id)
    return with_imported_binding(merged, new.notes.binding) if new.notes.binding else merged


def _merge_settings(old: ToolsetSettings, imported: Imported) -> ToolsetSettings:
    theirs = {key: value for key, value in imported.design.settings.stored.items() if key != "name"}
    if imported.source.is_whole:
        return ToolsetSettings(old.stored | theirs)
    listing = imported.design.settings.listing.stored | old.listing.stored
    merged = ToolsetSettings(old.stored | theirs | old.stored)
    return merged.replace(listing=listing) if listing else merged
