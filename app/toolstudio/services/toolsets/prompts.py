"""Adding, changing and removing a toolset's golden prompts."""

from collections.abc import Callable

from toolstudio.design.edits import TOOLSET, Edit, TargetRemoved, put
from toolstudio.design.prompts import Prompt
from toolstudio.design.settings import ToolsetSettings
from toolstudio.errors import BadInput
from toolstudio.formats.documents.prompt_table import PromptReader
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import Json, JsonObject, same
from toolstudio.services.auth.access import Access
from toolstudio.services.idempotency import idempotent
from toolstudio.services.toolsets import editing, toolsets


def reader(access: Access) -> PromptReader:
    return PromptReader(entry.name for entry in toolsets.entries(access))


def add(access: Access, prompts: list[Prompt]) -> None:
    """One with the same text is updated, so a sheet can be exported, edited and imported again."""
    by_text: dict[str, Prompt] = {}
    for prompt in prompts:
        if by_text.setdefault(prompt.text, prompt) != prompt:
            message = Message("“{text}” is there twice, with different answers.", text=prompt.text)
            raise BadInput(message)

    def extended(stored: list[Prompt]) -> list[Prompt]:
        kept = [
            by_text[old.text].merged_with(old).written(old) if old.text in by_text else old
            for old in stored
        ]
        known = {old.text for old in stored}
        return kept + [new.written() for text, new in by_text.items() if text not in known]

    _rewrite(access, extended)


@idempotent
def replace(access: Access, seen: Json, prompt: Prompt) -> None:
    """A prompt is known by what its author saw, since others may have moved it meanwhile."""

    def replaced(stored: list[Prompt]) -> list[Prompt]:
        position = next(
            (index for index, each in enumerate(stored) if same(each.stored, seen)), None
        )
        if position is None:
            raise TargetRemoved
        others = {each.text for each in stored} - {stored[position].text}
        if prompt.text in others:
            raise BadInput(Message("Another question has that text already."))
        return [*stored[:position], prompt.written(stored[position]), *stored[position + 1 :]]

    _rewrite(access, replaced)


def _rewrite(access: Access, change: Callable[[list[Prompt]], list[Prompt]]) -> None:
    def intent(fields: JsonObject) -> Edit:
        changed = [prompt.stored for prompt in change(ToolsetSettings(fields).prompts)]
        return [put(fields, ToolsetSettings.prompts.pointer, changed)]

    editing.edit(access, TOOLSET, intent)
