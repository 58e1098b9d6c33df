"""What the editor's scripts learn from a save. `static/editor/protocol.js` has the same types."""

from toolstudio.design.edits import TOOLSET, Changes
from toolstudio.design.primitives import McpPrompt
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_values import as_object
from toolstudio.services.auth.access import Access
from toolstudio.services.toolsets import toolsets
from toolstudio.services.toolsets.commands.base import Command, CommandResult
from toolstudio.services.toolsets.commands.common import Replay
from toolstudio.services.toolsets.commands.primitives import AddPrimitive, AddPromptArgument
from toolstudio.services.toolsets.commands.responses import AddError
from toolstudio.services.toolsets.commands.schemas import (
    AddDefinition,
    AddField,
    AddSchema,
    AddVariant,
)
from toolstudio.services.toolsets.commands.texts import RenameKey
from toolstudio.services.toolsets.editing import as_name
from toolstudio.web.components.controls import dom_id
from toolstudio.web.components.findings import settings_url, tab_of
from toolstudio.web.editor.views import EditorView
from toolstudio.web.page import Page

_MOST_NAMED_TOOLS = 5
_BECAME_TITLE = Message(
    "What you typed is now the title. The name is `{name}`, and you can change it."
)


class SaveReply(CommandResult):
    # The parts of the page that have changed.
    html: str
    # The old and the new id of a renamed field.
    moved: tuple[str, str] | None = None
    # The address of the control that shows what was added or undone.
    reveal: str | None = None
    # As HTML, what else changed, if the control that was used cannot show it.
    notice: str | None = None
    # The hash of the list of tools, which the next request sends back.
    listed: str | None = None


def reply_for_tool(
    editor: EditorView, page: Page, command: Command, result: CommandResult, html: str
) -> SaveReply:
    reply = SaveReply(**dict(result), html=html, listed=editor.sidebar.hash)
    if isinstance(command, RenameKey):
        name = result.suggested_name or as_name(command.text)
        renamed = pointers.child(pointers.parent(command.pointer), name)
        reply.moved = dom_id(command.pointer), dom_id(renamed)
    if result.suggested_name:
        reply.notice = page.markup(_BECAME_TITLE.with_values({"name": result.suggested_name}))
    adds_a_row = isinstance(command, AddField | AddSchema | AddVariant | AddDefinition | AddError)
    if (adds_a_row or _is_undo(command)) and (at := _changed_place(result.undo, editor.tool.id)):
        reply.reveal = _tool_url(editor, at)
    reached_others = any(owner not in (TOOLSET, editor.tool.id) for owner, _ in result.undo)
    if _is_undo(command) or (editor.links and reached_others):
        reply.notice = _notice(editor.access, page, result.undo, editor.tool.id)
    return reply


def reply_for_settings(
    access: Access, page: Page, command: Command, result: CommandResult, html: str
) -> SaveReply:
    reply = SaveReply(**dict(result), html=html)
    if isinstance(command, AddPrimitive):
        reply.reveal = settings_url(access.id, _changed_place(result.undo, TOOLSET) or "")
    if isinstance(command, AddPromptArgument):
        prompt = McpPrompt(
            as_object(pointers.find(toolsets.settings(access).stored, command.pointer))
        )
        reply.reveal = settings_url(
            access.id, f"{command.pointer}/arguments/{len(prompt.arguments) - 1}"
        )
    if _is_undo(command):
        if pointer := _changed_place(result.undo, TOOLSET):
            reply.reveal = settings_url(access.id, pointer)
        reply.notice = _notice(access, page, result.undo, TOOLSET)
    return reply


def _is_undo(command: Command) -> bool:
    return isinstance(command, Replay) and command.action in ("undo", "redo")


def _changed_place(undo: Changes, owner: str) -> str | None:
    return next((edit[0].pointer for changed, edit in undo if changed == owner), None)


def _tool_url(editor: EditorView, pointer: str) -> str | None:
    """The JSON view shows the whole definition. Waivers show in the panel, on every tab."""
    tab = tab_of(pointer)
    if pointer.startswith("/definition"):
        return None if editor.tab == "json" else editor.tab_url(tab, pointer)
    return None if tab == "json" else editor.tab_url(tab, pointer)


def _notice(access: Access, page: Page, undo: Changes, shown_owner: str) -> str | None:
    """Names what changed outside the tool or the settings that the page shows."""
    owners = {owner for owner, _ in undo} - {shown_owner}
    if not owners:
        return None
    names = [page.translator.translate(Message("Settings"))] if TOOLSET in owners else []
    names += [entry.name for entry in toolsets.entries(access) if entry.id in owners]
    shown = ", ".join(names[:_MOST_NAMED_TOOLS]) + ", …" * (len(names) > _MOST_NAMED_TOOLS)
    return page.markup(Message("That step changed: {names}", names=shown))
