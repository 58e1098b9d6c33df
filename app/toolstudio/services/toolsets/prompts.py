"""Adding, changing and removing a toolset's golden prompts."""

from collections.abc import Callable

from toolstudio.design.edits import TOOLSET, Edit, Put, TargetRemoved
from toolstudio.design.prompts import KEY, Prompt
from toolstudio.errors import BadInput
from toolstudio.formats.documents.prompt_table import PromptReader
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import ABSENT, Json, JsonObject, as_list, same
from toolstudio.services.auth.access import Access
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

    def extended(stored: list[Json]) -> list[Json]:
        texts = [Prompt.read(each).text for each in stored]
        kept = [
            by_text[text].merged_with(Prompt.read(each)).to_stored(each)
            if text in by_text
            else each
            for text, each in zip(texts, stored, strict=True)
        ]
        fresh = by_text.keys() - texts
        return kept + [new.to_stored() for text, new in by_text.items() if text in fresh]

    _rewrite(access, extended)


def replace(access: Access, seen: Json, prompt: Prompt | None) -> None:
    """A prompt is known by what its author saw, since others may have moved it meanwhile."""

    def replaced(stored: list[Json]) -> list[Json]:
        position = next((index for index, each in enumerate(stored) if same(each, seen)), None)
        if position is None:
            raise TargetRemoved
        others = {Prompt.read(each).text for each in stored} - {Prompt.read(seen).text}
        if prompt and prompt.text in others:
            raise BadInput(Message("Another prompt has that text already."))
        instead = [prompt.to_stored(seen)] if prompt else []
        return stored[:position] + instead + stored[position + 1 :]

    _rewrite(access, replaced)


def _rewrite(access: Access, change: Callable[[list[Json]], list[Json]]) -> None:
    def intent(fields: JsonObject) -> Edit:
        return [Put(f"/{KEY}", change(as_list(fields.get(KEY))), fields.get(KEY, ABSENT))]

    editing.edit(access, TOOLSET, intent)
