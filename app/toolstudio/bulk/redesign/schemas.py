"""Finds the same fields in a schema that was rebuilt, and clears away what it no longer needs."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from toolstudio.design.bindings.pinning import input_schema, own_arguments
from toolstudio.design.responses.result_format import schema_pointer
from toolstudio.design.tool import Tool
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.runtime.schema_parts import SchemaPart
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject, as_object

Entry = TypeVar("Entry")


def result_of(tool: Tool) -> JsonObject:
    return as_object(pointers.find(tool.document, schema_pointer(tool.document)))


def require_plain_arguments(tool: Tool) -> None:
    """Arguments can be added and taken away only where the schema's root lists them all."""
    schema = input_schema(tool)
    if not schema or SchemaPart(schema).fields.keys() != own_arguments(tool).keys():
        message = Message("List all arguments of `{tool}` under its schema's `properties` first.")
        raise BadInput(message.with_values({"tool": tool.name}))


def paired_fields(
    old: SchemaPart, new: SchemaPart
) -> Iterator[tuple[SchemaPart | None, SchemaPart]]:
    """Yields each field of `new` after the one that stood at its place in a value, if any did."""
    pending, seen = [(old, new)], set()
    for before, after in pending:
        if (key := (*before.starts, None, *after.starts)) in seen or not before.starts:
            continue
        seen.add(key)
        pending += [(before.items, after.items), (before.other_values, after.other_values)]
        for name, field in after.fields.items():
            if name in before.fields:
                pending.append((before.fields[name], field))
                yield before.fields[name], field
            elif not before.takes_other_keys:
                yield None, field


def carried(entries: Mapping[str, Entry], old: SchemaPart, new: SchemaPart) -> dict[str, Entry]:
    """Returns entries that are listed by a field's pointer, under its pointers in `new`."""
    return {
        place: entries[at]
        for before, after in (paired_fields(old, new) if entries else ())
        for at in (reversed(before.starts) if before else ())
        if at in entries
        for place in after.starts
    }
