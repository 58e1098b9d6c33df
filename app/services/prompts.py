"""Adding, changing and removing a toolset's golden prompts."""

from collections.abc import Callable

from app.formats.prompt_table import Reader
from app.services import editing, toolsets
from app.services.access import Access
from app.spec.edits import HEADER, Edit, Gone, Put
from app.spec.errors import BadInput
from app.spec.jsontext import ABSENT, Json, JsonObject, as_list, same
from app.spec.message import Message
from app.spec.prompts import KEY, Prompt


def reader(access: Access) -> Reader:
    return Reader(entry.name for entry in toolsets.entries(access))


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
            by_text[text].completed_by(Prompt.read(each)).written_over(each)
            if text in by_text
            else each
            for text, each in zip(texts, stored, strict=True)
        ]
        fresh = by_text.keys() - texts
        return kept + [new.written_over() for text, new in by_text.items() if text in fresh]

    _rewrite(access, extended)


def replace(access: Access, seen: Json, prompt: Prompt | None) -> None:
    """A prompt is known by what its author saw, since others may have moved it meanwhile."""

    def replaced(stored: list[Json]) -> list[Json]:
        position = next((index for index, each in enumerate(stored) if same(each, seen)), None)
        if position is None:
            raise Gone
        others = {Prompt.read(each).text for each in stored} - {Prompt.read(seen).text}
        if prompt and prompt.text in others:
            raise BadInput(Message("Another prompt has that text already."))
        instead = [prompt.written_over(seen)] if prompt else []
        return stored[:position] + instead + stored[position + 1 :]

    _rewrite(access, replaced)


def _rewrite(access: Access, change: Callable[[list[Json]], list[Json]]) -> None:
    def intent(fields: JsonObject) -> Edit:
        return [Put(f"/{KEY}", change(as_list(fields.get(KEY))), fields.get(KEY, ABSENT))]

    editing.edit(access, HEADER, intent)
