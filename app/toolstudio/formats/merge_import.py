"""An import on top of an existing design, which loses nothing that the file could not have said."""

from collections import defaultdict, deque

from toolstudio.design.naming import new_id
from toolstudio.design.prompts import KEY, Prompt, prompts_of
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.formats.conversion import Imported, Source
from toolstudio.schema.json_values import as_list, as_object


def match_tools(existing: list[Tool], incoming: list[Tool]) -> dict[str, Tool]:
    """The existing tool for each incoming one's id: by name, or else by id, as after a rename."""
    by_name: dict[str, deque[Tool]] = defaultdict(deque)
    for tool in existing:
        by_name[tool.name].append(tool)
    found = {tool.id: by_name[tool.name].popleft() for tool in incoming if by_name[tool.name]}
    unmatched = {tool.id: tool for left in by_name.values() for tool in left}
    return {tool.id: unmatched[tool.id] for tool in incoming if tool.id in unmatched} | found


def merge_import(
    existing: Design, imported: Imported, chosen: list[Tool], removes_others: bool
) -> Design:
    """`removes_others` is about the tools that the file lacks, not those that were not chosen."""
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
    settings = _with_prompts_for(
        spared, existing.settings, _merge_settings(existing.settings, imported)
    )
    return Design(settings, kept + added)


def _with_prompts_for(
    names: set[str], old: ToolsetSettings, new: ToolsetSettings
) -> ToolsetSettings:
    """A file of some tools has only their prompts, so those of the others stay."""
    stored = as_list(new.fields.get(KEY))
    texts = {Prompt.read(each).text for each in stored}
    pairs = zip(prompts_of(old), as_list(old.fields.get(KEY)), strict=True)
    lacking = [
        each for prompt, each in pairs if prompt.expect in names and prompt.text not in texts
    ]
    return ToolsetSettings(new.fields | {KEY: stored + lacking}) if lacking else new


def _merge_tool(old: Tool, new: Tool, source: Source) -> Tool:
    if source.is_whole:
        return Tool(new.definition, old.notes | new.notes, old.id)
    given = {
        k: v
        for k, v in as_object(new.definition).items()
        if source.has_schemas or k != "inputSchema"
    }
    # Hints that a format only implies, as an HTTP method does, give way to designed ones.
    if hints := as_object(as_object(old.definition).get("annotations")):
        given["annotations"] = as_object(given.get("annotations")) | hints
    return Tool(as_object(old.definition) | given, new.notes | old.notes, old.id)


def _merge_settings(old: ToolsetSettings, imported: Imported) -> ToolsetSettings:
    theirs = {key: value for key, value in imported.design.settings.fields.items() if key != "name"}
    if imported.source.is_whole:
        return ToolsetSettings(old.fields | theirs)
    listing = as_object(theirs.get("listing")) | as_object(old.fields.get("listing"))
    return ToolsetSettings(
        old.fields | theirs | old.fields | ({"listing": listing} if listing else {})
    )
