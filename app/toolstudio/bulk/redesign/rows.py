"""Finds the lists in a tool's result, and the same lists in its examples."""

from collections.abc import Iterator
from typing import NamedTuple

from toolstudio.bulk.redesign.schemas import result_of
from toolstudio.design.tool import Tool
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.runtime.listings import is_beside_the_result
from toolstudio.runtime.schema_parts import SchemaPart
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject
from toolstudio.schema.shape import types

# A type that holds itself has no end, and nobody looks for an answer's rows deeper than this.
_DEEPEST = 4


class RowList(NamedTuple):
    # Its pointer in a result. Empty if the result is the list.
    path: str
    # The fields on the way to it, the list itself last.
    steps: list[SchemaPart]

    @property
    def part(self) -> SchemaPart:
        return self.steps[-1]

    @property
    def pointer(self) -> str:
        """Where the result's schema says that it is a list."""
        return next(at for at, each in self.part.schemas.items() if "array" in types(each))

    @property
    def schema(self) -> JsonObject:
        return self.part.schemas[self.pointer]

    @property
    def label(self) -> str:
        return ".".join(pointers.keys(self.path)) or "[]"


def row_lists(tool: Tool) -> list[RowList]:
    """Returns the lists that are in no other list, the likeliest to be the answer first."""
    found = _lists_below(RowList("", [SchemaPart(result_of(tool))]))
    return sorted(
        found,
        key=lambda it: (is_beside_the_result(it.label), -len(it.part.items.fields)),
    )


def _lists_below(holder: RowList) -> Iterator[RowList]:
    if any("array" in types(each) for each in holder.part.schemas.values()):
        yield holder
    elif len(holder.steps) <= _DEEPEST:
        for name, field in holder.part.fields.items():
            path = pointers.child(holder.path, name)
            yield from _lists_below(RowList(path, [*holder.steps, field]))


def row_list(tool: Tool, path: str | None) -> RowList:
    """Without a path, the likeliest."""
    for each in (each for each in row_lists(tool) if path in (None, each.path)):
        return each
    raise BadInput(Message("The result of `{tool}` has no such list.", tool=tool.name))
