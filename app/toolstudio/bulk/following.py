"""Applies edits to many tools, and keeps all that refers to them true."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from toolstudio.bulk.edit import BulkResult, CommentPlace
from toolstudio.design import edits
from toolstudio.design.edits import TOOLSET, Edit
from toolstudio.design.links.spread import Spread
from toolstudio.design.notes import FormerName
from toolstudio.design.references import follow
from toolstudio.design.references.mentions import mention_edits
from toolstudio.design.references.moves import Moves
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.i18n.message import Message


def edited(
    title: Message, design: Design, changes: Mapping[str, Edit], cautions: Sequence[Message] = ()
) -> BulkResult:
    """`changes` are by a tool's id, or `TOOLSET`. Prose follows renames too, being previewed."""
    new = applied(design, changes)
    moves = _moves(design, new, changes)
    if (spread := Spread(moves.values())).links:
        linked = {tool.id: edit for tool in new.tools if (edit := spread.edit_for(tool))}
        new = applied(new, linked)
        combined = {at: changes.get(at, []) + linked.get(at, []) for at in {*changes, *linked}}
        moves = _moves(design, new, combined)
    tools = [follow.follow_in_notes(it, moves[it.id]) if it.id in moves else it for it in new.tools]
    settings = follow.follow_in_prompts(new.settings, moves.values())
    given_up = {tool_id: _given_up_names(each) for tool_id, each in moves.items()}

    def follow_comment(place: CommentPlace) -> CommentPlace | None:
        owner, pointer = place
        return (owner, moves[owner].follow(pointer)) if pointer and owner in moves else None

    return BulkResult(
        title, with_prose_updated(Design(settings, tools), given_up), cautions, follow_comment
    )


def _moves(old: Design, new: Design, changes: Mapping[str, Edit]) -> dict[str, Moves]:
    return {
        before.id: Moves(before.document, after.document, changes[before.id])
        for before, after in zip(old.tools, new.tools, strict=True)
        if after is not before
    }


def with_prose_updated(design: Design, given_up: Mapping[str, list[FormerName]]) -> Design:
    """`given_up` has the names that prose may still use for each tool or its fields, by its id."""
    if not any(given_up.values()):
        return design
    named = [
        replace(t, notes=t.notes.with_former_names(given_up.get(t.id, []))) for t in design.tools
    ]
    return applied(design, mention_edits(Design(design.settings, named)))


def _given_up_names(moves: Moves) -> list[FormerName]:
    old, new = (Tool.from_document(each).name for each in (moves.old, moves.new))
    return follow.given_up_field_names(moves) + [FormerName.of(old)] * (old not in ("", new))


def applied(design: Design, changes: Mapping[str, Edit]) -> Design:
    def changed(tool: Tool) -> Tool:
        edit = changes.get(tool.id)
        return Tool.from_document(edits.apply(tool.document, edit)[0], tool.id) if edit else tool

    settings, _ = edits.apply(design.settings.stored, changes.get(TOOLSET, []))
    return Design(ToolsetSettings(settings), list(map(changed, design.tools)))
