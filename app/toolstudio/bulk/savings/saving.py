"""What every saving has in common, and how one that works tool by tool is run."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

from toolstudio.analysis.rubric.rules.count import SWITCHES
from toolstudio.design.bindings.pinning import input_schema
from toolstudio.design.references.follow import follow_in_notes, former_field_names
from toolstudio.design.references.moves import Moves
from toolstudio.design.tool import INPUT_SCHEMA, Tool, document_pointer
from toolstudio.design.toolset import Design, for_model
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject, as_list, as_text, compact
from toolstudio.schema.walk import Node, walk

# The old and the new pointer of each part of a tool's document that moved, in the order of moving.
Relocations: TypeAlias = Sequence[tuple[str, str]]


class Trimmed(NamedTuple):
    design: Design
    # By the tool's id.
    relocations: Mapping[str, Relocations] = {}


@dataclass(frozen=True)
class Saving:
    key: str
    title: Message
    about: Message
    run: Callable[[Design], Trimmed]
    # What to check before taking it, if anything.
    caution: Message | None = None
    # Whether a model would then know less than it does now.
    costs_meaning: bool = False


@dataclass
class ToolCopy:
    """What a trim changes in place."""

    original: Tool
    instructions: str
    # The arguments of the test questions that expect this tool.
    expected_calls: list[JsonObject]
    description: str
    schema: JsonObject
    relocations: list[tuple[str, str]] = field(default_factory=list)

    def nodes(self) -> list[Node]:
        return walk(self.schema, INPUT_SCHEMA)

    def is_switch(self, node: Node) -> bool:
        """Whether it picks the tool's job. A merge gives it any name, and a line for each value."""
        lines = "\n" + as_text(node.schema.get("description"))
        values = as_list(node.schema.get("enum"))
        lists_jobs = len(values) > 1 and all(f"\n- {value}" in lines for value in values)
        is_bound = node.is_field and node.name == self.original.notes.draft_binding.switch
        return node.name in SWITCHES or lists_jobs or is_bound

    def described_fields(self) -> list[Node]:
        fields = (node for node in self.nodes() if node.is_field)
        return [node for node in fields if isinstance(node.schema.get("description"), str)]


def in_each_tool(trim: Callable[[ToolCopy], None]) -> Callable[[Design], Trimmed]:
    return lambda design: trim_tools(design, trim)


def trim_tools(design: Design, trim: Callable[[ToolCopy], None]) -> Trimmed:
    """A tool that does not change stays the same object. Those that no model sees cost nothing."""
    copies, calls = {}, defaultdict(list)
    for prompt in design.settings.prompts:
        calls[prompt.expect].append(prompt.arguments or {})
    for tool in (tool for tool in for_model(design).tools if input_schema(tool)):
        # Going through JSON is several times quicker than `deepcopy`.
        schema = json.loads(compact(input_schema(tool)))
        copies[tool.id] = ToolCopy(
            tool, design.settings.instructions, calls[tool.name], tool.description, schema
        )
        trim(copies[tool.id])
    _keep_links_in_step(copies.values())
    tools = [_changed(copies[tool.id]) if tool.id in copies else tool for tool in design.tools]
    relocations = {tool_id: copy.relocations for tool_id, copy in copies.items()}
    return Trimmed(Design(design.settings, tools), relocations)


def _keep_links_in_step(copies: Iterable[ToolCopy]) -> None:
    """A linked argument's description is trimmed in all of its tools alike, or in none."""
    by_link: dict[tuple[str, str], list[JsonObject]] = defaultdict(list)
    for copy in copies:
        for at, link in copy.original.notes.links.items():
            old = document_pointer(at)
            new = relocated(old, copy.relocations).removeprefix(INPUT_SCHEMA)
            text = as_text(pointers.find(copy.original.document, f"{old}/description"))
            if text and isinstance(trimmed := pointers.find(copy.schema, new), dict):
                by_link[link, text].append(trimmed)
    for (_, text), fields in by_link.items():
        if len({each.get("description") for each in fields}) > 1:
            for each in fields:
                each["description"] = text


def _changed(copy: ToolCopy) -> Tool:
    old = copy.original
    if (copy.description, copy.schema) == (old.description, input_schema(old)):
        return old
    text = {} if copy.description == old.description else {"description": copy.description}
    new = replace(old, definition=old.definition | text | {"inputSchema": copy.schema})
    return with_notes_relocated(old, new, copy.relocations)


def with_notes_relocated(old: Tool, new: Tool, relocations: Relocations) -> Tool:
    if not (relocations and old.notes.stored):
        return new
    moves = _KnownMoves(old, new, relocations)
    followed = follow_in_notes(new, moves)
    former = [it for it in old.notes.former_names if not it.field] + former_field_names(
        old.notes, moves
    )
    return replace(followed, notes=followed.notes.with_former_names(former))


def relocated(pointer: str, relocations: Relocations) -> str:
    for old, new in relocations:
        if pointers.is_within(pointer, old):
            pointer = new + pointer.removeprefix(old)
    return pointer


class _KnownMoves(Moves):
    """A trim says what it moved, so nothing has to be guessed from the two documents."""

    def __init__(self, old: Tool, new: Tool, relocations: Relocations) -> None:
        super().__init__(old.document, new.document)
        self._relocations = relocations

    def follow(self, pointer: str) -> str:
        return relocated(pointer, self._relocations)
