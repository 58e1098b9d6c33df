"""Keeps a toolset's references true when one of its tools changes."""

from dataclasses import replace

from toolstudio.db import tools
from toolstudio.db.draft import Draft
from toolstudio.design import app_edits, edits
from toolstudio.design.notes import FormerName
from toolstudio.design.references import follow, guidance
from toolstudio.design.references.mentions import mentioned_tools
from toolstudio.design.references.moves import Moves
from toolstudio.design.references.profiles import follow_in_profiles
from toolstudio.design.references.prose import NameChange, settings_texts, tool_texts
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.runtime.notes import Convention

# A shorter name is only a stage of typing a longer one, and would be found in every text.
_SHORTEST_MENTIONED_NAME = 3


def follow_change(draft: Draft, old: Tool, new: Tool, moves: Moves) -> Tool:
    """Updates golden prompts and profiles, and returns the new tool with its own notes updated."""
    new = follow.follow_in_notes(new, moves)
    former = follow.former_field_names(old.notes, moves)
    if new.name == old.name and not moves.renamed_fields:
        former += [each for each in old.notes.former_names if not each.field]
    else:
        given_up = follow.given_up_field_names(moves)
        former += [each for each in given_up if _is_mentioned(draft, new, each)]
        former += _follow_name(draft, old, new, moves)
    return replace(new, notes=new.notes.with_former_names(former))


def follow_convention(draft: Draft, old: Convention, new: Convention) -> None:
    """Updates the examples that quote the convention's guidance."""
    for phrase in guidance.changed_phrases(old, new):
        for tool in tools.containing(draft.session, draft.toolset.id, phrase):
            draft.save_tool(draft.row(tool.id), guidance.follow_guidance(tool, old, new))


def follow_addresses(draft: Draft, old: ToolsetSettings, new: ToolsetSettings) -> edits.Changes:
    """The edits of the tools whose page has another address now, in the same place of the list."""
    before, after = ([each.identity for each in it.resources] for it in (old, new))
    if len(before) != len(after):
        return []
    return [
        (tool.id, edit)
        for gone, fresh in zip(before, after, strict=True)
        if gone and fresh and gone not in after and fresh not in before
        for tool in tools.containing(draft.session, draft.toolset.id, gone)
        if (edit := app_edits.follow_address(tool.document, gone, fresh))
    ]


def note_missing_tools(draft: Draft, missing: list[Tool]) -> None:
    """Records the names of tools that the toolset lacks, where its prose still mentions them."""
    names = [tool.name for tool in missing]
    names += [each.name for tool in missing for each in tool.notes.former_names if not each.field]
    settings = draft.settings
    if mentioned := mentioned_tools(draft.design(), names):
        removed = list(dict.fromkeys(settings.removed_tools + mentioned))
        draft.save_settings(settings.replace(removed_tools=removed))


def _follow_name(draft: Draft, old: Tool, new: Tool, moves: Moves) -> list[FormerName]:
    """Updates the prompts that expect the tool, and returns the tool's own former names."""
    others = {entry.name for entry in draft.entries() if entry.id != old.id}
    earlier = [each for each in old.notes.former_names if not each.field]
    # The name under which prompts expect this tool. One that another tool has means that other.
    known_as = next((name for name in (old.name_in_prompts, old.name) if name not in others), "")
    is_unique = bool(new.name) and new.name not in others
    _follow_in_settings(draft, known_as, new.name if is_unique else known_as, moves)
    kept = [each for each in earlier if not each.is_in_prompts and each.name != new.name]
    given_up = FormerName.of(known_as)
    if known_as in ("", new.name):
        return kept
    if not is_unique:
        return [*kept, given_up.replace(is_in_prompts=True)]
    return [*kept, given_up] if _is_mentioned(draft, new, given_up) else kept


def _follow_in_settings(draft: Draft, old_name: str, new_name: str, moves: Moves) -> None:
    if not old_name or (old_name == new_name and not moves.renamed_fields):
        return
    settings = draft.settings
    prompts = [
        follow.follow_in_prompt(prompt, moves) if prompt.expect == old_name else prompt
        for prompt in settings.prompts
    ]
    renamed = [prompt.with_tools_renamed({old_name: new_name}) for prompt in prompts]
    settings = follow_in_profiles(settings, {old_name: moves}, {old_name: new_name})
    draft.save_settings(settings.with_prompts(renamed))


def _is_mentioned(draft: Draft, tool: Tool, former: FormerName) -> bool:
    change = NameChange(tool, former)
    if change.updates(tool_texts(tool)) or change.updates(settings_texts(draft.settings)):
        return True
    if former.field or len(former.name) < _SHORTEST_MENTIONED_NAME:
        return False
    candidates = tools.containing(draft.session, draft.toolset.id, former.name)
    return any(change.updates(tool_texts(other)) for other in candidates if other.id != tool.id)
