"""Finds each use of an argument or an error, and the wording that it can share with others."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from toolstudio.design.notes import ToolNotes
from toolstudio.design.tool import INPUT_SCHEMA, Tool, document_pointer, finding_pointer
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject, as_object, canonical
from toolstudio.schema.shape import flatten, shape_of
from toolstudio.schema.walk import Node, walk

# The kind of a use that is an error. An argument's kind is its type.
ERROR = "error"
# Stands in place of a link's id where a person has said that the same name means something else.
APART = ""

ERROR_KEYS = ("wrong", "right", "next", "kind", "retryable")
# An argument's type, its default and whether it is required stay each tool's own.
FIELD_KEYS = ("description", "examples")
BOUNDS = {
    "string": ("enum", "pattern", "format", "minLength", "maxLength"),
    "number": ("enum", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
    "array": ("minItems", "maxItems"),
}
_CONDITIONS = ("if", "then", "else", "not", "dependentSchemas")


def shared_keys(kind: str) -> tuple[str, ...]:
    return ERROR_KEYS if kind == ERROR else FIELD_KEYS + BOUNDS.get(kind, ())


def folded(name: str) -> str:
    """Is the same for `perPage` and `per_page`, which differ only in case and separators."""
    return re.sub(r"[\s_-]", "", name).casefold() or name


@dataclass(frozen=True, eq=False)
class Use:
    tool: Tool
    # Into the tool's document.
    pointer: str
    name: str
    kind: str
    value: JsonObject
    # The id of its link, `APART`, or None if nobody has decided.
    link: str | None

    @cached_property
    def identity(self) -> tuple[str, str]:
        """Uses with the same identity may mean the same thing."""
        return folded(self.name), self.kind

    @cached_property
    def wording(self) -> JsonObject:
        held = ((key, self._holder(key)[1]) for key in shared_keys(self.kind))
        found = {key: holder[key] for key, holder in held if key in holder}
        if isinstance(found.get("enum"), list):
            # Whether the argument may be null is part of its type.
            found["enum"] = [choice for choice in found["enum"] if choice is not None]
        return found

    @cached_property
    def signature(self) -> str:
        return canonical([self.kind, self.wording])

    def place(self, key: str) -> str:
        return f"{self.pointer}{self._holder(key)[0]}/{key}"

    def _holder(self, key: str) -> tuple[str, JsonObject]:
        """In "this or null", bounds usually stand inside and the other keywords outside."""
        shape = shape_of(self.value)
        outer, inner = ("", self.value), (shape.core_path, shape.core)
        usual, other = (outer, inner) if key in FIELD_KEYS else (inner, outer)
        return other if key in other[1] and key not in usual[1] else usual


def use_at(tool: Tool, pointer: str) -> Use | None:
    value, holder = pointers.find(tool.document, pointer), pointers.parent(pointer)
    if not isinstance(value, dict):
        return None
    if holder == ToolNotes.errors.pointer:
        kind = ERROR
    elif pointers.is_within(holder, INPUT_SCHEMA) and holder.endswith("/properties"):
        kind = _kind_of(value, tool)
    else:
        return None
    link = tool.notes.links.get(finding_pointer(pointer))
    return Use(tool, pointer, pointers.last_key(pointer), kind, value, link)


def uses_in(tool: Tool) -> list[Use]:
    """Its arguments at any depth, those in `$defs` included, and then its errors."""
    nodes = walk(pointers.find(tool.document, INPUT_SCHEMA), INPUT_SCHEMA)
    places = [node.pointer for node in nodes if _is_an_argument(node, tool)]
    places += [pointers.child(ToolNotes.errors.pointer, code) for code in tool.notes.errors]
    return [use for place in places if (use := use_at(tool, place))]


def linked_uses(tool: Tool) -> list[Use]:
    """A link whose field has been removed stays in the notes, in case an undo brings it back."""
    places = [document_pointer(at) for at, link in tool.notes.links.items() if link]
    return [use for place in places if (use := use_at(tool, place))]


def _kind_of(schema: JsonObject, tool: Tool) -> str:
    root = as_object(pointers.find(tool.document, INPUT_SCHEMA))
    kind = shape_of(flatten(root, schema)).kind
    return "number" if kind == "integer" else kind


def _is_an_argument(node: Node, tool: Tool) -> bool:
    """A condition only names an argument, and a wrapper such as `params` only holds them."""
    if not node.is_field or any(each.keyword in _CONDITIONS for each in node.lineage()):
        return False
    is_alone = node.depth == 2 and node.parent and len(node.parent.schema["properties"]) == 1
    return not (is_alone and _kind_of(node.schema, tool) == "object")


@dataclass(frozen=True)
class UseGroup:
    """All the uses that have one identity."""

    uses: list[Use]

    @property
    def name(self) -> str:
        return self.spellings[0]

    @property
    def kind(self) -> str:
        return self.uses[0].kind

    @cached_property
    def spellings(self) -> list[str]:
        return [name for name, _ in Counter(use.name for use in self.uses).most_common()]

    @cached_property
    def tool_count(self) -> int:
        return len({id(use.tool) for use in self.uses})

    @cached_property
    def wordings(self) -> list[list[Use]]:
        return by_wording(self.uses)


def use_groups(uses: Iterable[Use]) -> list[UseGroup]:
    """The most used come first."""
    found = defaultdict(list)
    for use in uses:
        found[use.identity].append(use)
    return sorted(map(UseGroup, found.values()), key=lambda group: -group.tool_count)


def by_wording(uses: Sequence[Use]) -> list[list[Use]]:
    """Groups the uses that are worded alike. The commonest wording comes first."""
    found: dict[str, list[Use]] = defaultdict(list)
    for use in uses:
        found[use.signature].append(use)
    return sorted(found.values(), key=len, reverse=True)
