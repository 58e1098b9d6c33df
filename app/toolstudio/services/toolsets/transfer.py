"""Copies or moves tools to another toolset, with everything that belongs to them."""

from collections.abc import Collection
from dataclasses import dataclass

from toolstudio.db import threads, tools, toolsets
from toolstudio.db.draft import Draft
from toolstudio.db.tools import StoredTool
from toolstudio.design import limits
from toolstudio.design.prompts import Prompt
from toolstudio.design.settings import ToolsetSettings
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.services.auth.access import Access
from toolstudio.services.idempotency import idempotent
from toolstudio.services.toolsets import unparsed
from toolstudio.services.toolsets.references import note_missing_tools
from toolstudio.services.toolsets.tools import append_copies, new_names, remove


@dataclass(frozen=True)
class Transfer:
    toolset_id: str
    # The new name of each tool whose name was taken there, by its old name.
    new_names: dict[str, str]


@idempotent
def transfer(
    source: Access, ids: Collection[str], target: Access | ToolsetSettings, *, move: bool
) -> Transfer:
    """`target` is a toolset, or the settings of a new one.

    A copy takes its golden prompts along. A move also takes comments and unfinished JSON.
    """
    if not ids:
        raise BadInput(Message("Select at least one tool first."))
    involved = [each.id for each in (source, target) if isinstance(each, Access)]
    with source.database.writing(*involved) as session:
        settings = toolsets.settings_of(source.recheck(session))
        rows = tools.selected(session, source.id, ids)
        originals = [tools.tool_of(row) for row in rows]
        names = {tool.name_in_prompts for tool in originals}
        if move:
            origin = source.draft_in(session)
            _take_out(origin, ids, names)
            origin.close_review_if_reverted()
        if isinstance(target, ToolsetSettings):
            draft = Draft.create(session, target, source.user.id)
        else:
            draft = target.draft_in(session)
        copies = append_copies(draft, originals)
        note_missing_tools(draft, [tools.tool_of(row) for row in tools.rows(session, source.id)])
        pairs = zip(originals, copies, strict=True)
        renamed = {old.name_in_prompts: new.name_in_prompts for old, new in pairs}
        _add_prompts(draft, [each for each in settings.prompts if each.expect in names], renamed)
        for row, copy in zip(rows, copies, strict=True) if move else ():
            _hand_over(source.id, row, draft, copy.id)
        return Transfer(draft.toolset.id, new_names(originals, copies))


def _take_out(draft: Draft, ids: Collection[str], names: set[str]) -> None:
    remove(draft, ids)
    gone = names - {entry.name for entry in draft.entries()}
    settings = draft.settings
    draft.save_settings(
        settings.with_prompts([p for p in settings.prompts if p.expect not in gone])
    )


def _add_prompts(draft: Draft, arriving: list[Prompt], renamed: dict[str, str]) -> None:
    arriving = [prompt.with_tools_renamed(renamed) for prompt in arriving]
    settings = draft.settings
    known = {(prompt.text, prompt.expect) for prompt in settings.prompts}
    prompts = settings.prompts + [
        each for each in arriving if (each.text, each.expect) not in known
    ]
    limits.check_prompt_count(len(prompts))
    draft.save_settings(settings.with_prompts(prompts))


def _hand_over(source_id: str, row: StoredTool, draft: Draft, new_id: str) -> None:
    if text := unparsed.read(row):
        unparsed.write(draft, new_id, text)
    for thread in threads.of_toolset(draft.session, source_id, row.id):
        thread.toolset_id, thread.owner = draft.toolset.id, new_id
