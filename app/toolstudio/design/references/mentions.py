"""Finds and updates the prose, anywhere in a design, that still has an old name."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from toolstudio.design.edits import TOOLSET, Edit, apply, put
from toolstudio.design.references.dangling import Dangling, ToolReferences
from toolstudio.design.references.follow import given_up_field_names
from toolstudio.design.references.moves import Moves
from toolstudio.design.references.prose import (
    ASCII_WORD,
    NameChange,
    mentions_of_tool,
    settings_texts,
)
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject


@dataclass(frozen=True)
class StaleMention:
    change: NameChange
    # The position of the tool whose text it is, or None for the toolset's settings.
    position: int | None
    pointer: str


def stale_mentions(
    settings: ToolsetSettings, tools: Sequence[ToolReferences]
) -> Iterator[StaleMention]:
    """A field is mentioned in its own tool or in the settings, and a tool anywhere."""
    changes = [(at, change) for at, each in enumerate(tools) for change in each.name_changes]
    if not changes:
        return
    tool_names = {each.tool.name for each in tools}
    field_names = frozenset().union(*(each.field_names for each in tools))
    in_settings = settings_texts(settings)
    for position, change in changes:
        # Outside its own tool, a name that is still in use means whatever has it now.
        is_in_use = change.old in (field_names if change.field else tool_names)
        texts: list[tuple[int | None, dict[str, str]]] = []
        if change.field:
            texts.append((position, tools[position].texts))
        elif not is_in_use:
            words = frozenset(ASCII_WORD.findall(change.old))
            texts += [(at, each.texts) for at, each in enumerate(tools) if words <= each.words]
        if not is_in_use:
            texts.append((None, in_settings))
        for at, own in texts:
            yield from (StaleMention(change, at, pointer) for pointer in change.updates(own))


def mention_edits(design: Design) -> dict[str, Edit]:
    """Returns the edits that update all stale mentions, by the id of their tool or `TOOLSET`."""
    owners: dict[int | None, tuple[str, JsonObject]] = {None: (TOOLSET, design.settings.stored)}
    owners |= {position: (tool.id, tool.document) for position, tool in enumerate(design.tools)}
    # One text may mention several former names.
    texts: dict[tuple[int | None, str], str] = {}
    for mention in stale_mentions(design.settings, list(map(ToolReferences, design.tools))):
        place, pointer = (mention.position, mention.pointer), mention.pointer
        text = texts.get(place) or pointers.find(owners[mention.position][1], pointer)
        texts[place] = mention.change.updates({pointer: text}).get(pointer, text)
    edits: dict[str, Edit] = {}
    for (position, pointer), text in texts.items():
        owner, document = owners[position]
        edits.setdefault(owner, []).append(put(document, pointer, text))
    return edits


def follow_in_settings(design: Design, edits: dict[str, Edit]) -> Edit:
    """Returns the edit that updates the settings' prose for the fields that these edits rename."""
    edited = []
    for tool in design.tools:
        edit = edits.get(tool.id, [])
        new = Tool.from_document(apply(tool.document, edit)[0], tool.id)
        given_up = given_up_field_names(Moves(tool.document, new.document, edit))
        edited.append(replace(new, notes=new.notes.with_former_names(given_up)))
    return mention_edits(Design(design.settings, edited)).get(TOOLSET, [])


def mentions_of_removed_tools(
    settings: ToolsetSettings, tools: Sequence[ToolReferences]
) -> Iterator[tuple[int | None, Dangling]]:
    """Yields each with the position of its tool, which is None for the toolset's settings."""
    if not (removed := settings.removed_tools):
        return
    names = frozenset(removed) - {each.tool.name for each in tools}
    for name in sorted(names):
        yield from (
            (None, Dangling(at, name)) for at in mentions_of_tool(name, settings_texts(settings))
        )
    for position, references in enumerate(tools):
        yield from ((position, found) for found in _mentions_in(references, names))


@lru_cache(maxsize=4_096)
def _mentions_in(references: ToolReferences, names: frozenset[str]) -> list[Dangling]:
    """Cached, since it is asked of every tool at each keystroke."""
    prose = "\n".join(references.texts.values())
    candidates = sorted(name for name in names if name in prose)
    return [
        Dangling(at, name) for name in candidates for at in mentions_of_tool(name, references.texts)
    ]


def mentioned_tools(design: Design, names: Iterable[str]) -> list[str]:
    """Returns those of these tools' names that any prose of the design mentions."""
    settings = design.settings.replace(removed_tools=list(names))
    found = mentions_of_removed_tools(settings, list(map(ToolReferences, design.tools)))
    return list(dict.fromkeys(mention.name for _, mention in found))
