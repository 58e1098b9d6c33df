"""Makes a small result from chosen columns of a response, and notes them in the binding."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from toolstudio.design import edits
from toolstudio.design.bindings.cases import with_each_target
from toolstudio.design.edits import Edit, Put, put
from toolstudio.design.naming import unused_name
from toolstudio.design.notes import ToolNotes
from toolstudio.design.references.bindings import binding_in
from toolstudio.design.responses import cases, convention, result_format
from toolstudio.design.responses.boundary_calls import usual_arguments
from toolstudio.design.responses.upstream_response import MASK, UpstreamResponse, masked
from toolstudio.design.tool import OUTPUT_SCHEMA
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message, Translate
from toolstudio.runtime.binding import Binding, source_of
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.notes import Convention, Outcome
from toolstudio.runtime.schema_parts import SchemaPart
from toolstudio.runtime.served_notes import Example
from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json, JsonObject, as_list, as_object
from toolstudio.schema.shape import flatten, type_of
from toolstudio.schema.walk import required_names, walk

_MOST_ROWS, _DEEPEST = 1_000, 32
_CURSOR = Message("Pass this on to get the next page. It is left out on the last.")


@dataclass(frozen=True)
class ShapeOptions:
    # The new name of each column to keep, by its key. An empty one keeps its own.
    names: dict[str, str]
    cap: int
    # One a line.
    questions: str
    keeps_example: bool
    # Which of the upstream's counts is the total. With none, the rows are all there are.
    total: str
    # Which of the values beside the rows leads to the next page, if any.
    cursor: str


def read_cap(text: str) -> int:
    if not (re.fullmatch("[0-9]{1,4}", text) and 1 <= int(text) <= _MOST_ROWS):
        raise BadInput(Message("The most rows must be a whole number from 1 to 1,000."))
    return int(text)


def shape_output(
    tool: Contract, upstream: UpstreamResponse, wish: ShapeOptions, translate: Translate
) -> tuple[Edit, Json]:
    """The edit that makes this the tool's output, and the result that it would give."""
    shaped, result = _shaped(tool, upstream, wish, translate)
    old = {"definition": tool.definition, "notes": tool.notes}
    place = result_format.schema_pointer(old)
    edit: Edit = [Put(place, pointers.find(shaped, OUTPUT_SCHEMA), pointers.find(old, place))]
    binding = with_each_target(
        ToolNotes(tool.notes).draft_binding,
        lambda target: Binding(target.stored | pointers.find(shaped, Binding.POINTER)),
    )
    edit.append(put(old, Binding.POINTER, binding.stored))
    if questions := [line.strip() for line in wish.questions.splitlines() if line.strip()]:
        edit.append(put(old, ToolNotes.questions.pointer, questions))
    if wish.keeps_example:
        edit += _store_as_example(old, tool, result, translate)
    return edit, result


def _shaped(
    tool: Contract, upstream: UpstreamResponse, wish: ShapeOptions, translate: Translate
) -> tuple[JsonObject, JsonObject]:
    """Returns a document with only the new output and its binding, and the result."""
    # A cursor leads past all the API's rows, so none of them may be cut.
    cap = max(wish.cap, len(upstream.rows)) if wish.cursor else wish.cap
    schema, value = upstream.trimmed(wish.names, cap)
    record, at = (schema["items"], "/items") if upstream.is_list else (schema, "")
    sources = {}
    for column in (column for column in upstream.columns if column.key in wish.names):
        name = wish.names[column.key] or column.name
        sources[pointers.child(f"{at}/properties", name)] = column.key
        designed = _designed_field(tool, upstream.rows_pointer + column.key, name)
        record["properties"][name] |= _worth_keeping(designed, column.values.values())
        # One response cannot show that a field is always there, if the design says otherwise.
        if name in record["required"] and _may_be_missing(tool, upstream.rows_pointer, column.key):
            record["required"].remove(name)
    beside = (
        upstream.beside[name].key for name in (wish.total, wish.cursor) if name in upstream.beside
    )
    chosen = {
        key for at in (upstream.rows_pointer, *wish.names, *beside) for key in pointers.keys(at)
    }
    binding = Binding().replace(
        sources=sources, cursor="", sample=masked(upstream.response, chosen)
    )
    names, hints = tool.convention or Convention(), tool.definition.get("annotations")
    bare: JsonObject = {
        "definition": {"outputSchema": schema, "annotations": hints},
        "notes": ToolNotes().replace(binding=binding.stored).stored,
    }
    bare, _ = edits.apply(bare, convention.apply_to_tool(bare, names, upstream.is_list, translate))
    contract = Contract(bare["definition"], ToolNotes(), names, False)
    result = convention.wrap_results(contract, value, upstream.counts.get(wish.total, 0))
    if upstream.is_list:
        _bind_rows(bare, names, upstream, wish.total)
    if wish.cursor:
        result = _add_cursor(bare, result, names, upstream, wish, translate)
    return bare, result


def _bind_rows(bare: JsonObject, names: Convention, upstream: UpstreamResponse, total: str) -> None:
    sources = pointers.find(bare, Binding.sources.pointer)
    sources[pointers.child("/properties", names.results)] = upstream.rows_pointer
    if total:
        sources[pointers.child("/properties", names.total)] = upstream.beside[total].key


def _add_cursor(
    bare: JsonObject,
    result: JsonObject,
    names: Convention,
    upstream: UpstreamResponse,
    wish: ShapeOptions,
    translate: Translate,
) -> JsonObject:
    schema, cursor = pointers.find(bare, OUTPUT_SCHEMA), upstream.beside[wish.cursor]
    name, seen = unused_name("next_cursor", schema["properties"]), cursor.values[0]
    # The last page does not show whether the cursor of the others is a text or a number.
    kind = ["string", "integer"] if seen is None else type_of(seen)
    schema["properties"][name] = {"type": kind, "description": translate(_CURSOR)}
    binding = binding_in(bare)
    sources = binding.sources | {pointers.child("/properties", name): cursor.key}
    binding.update(cursor=cursor.key, sources=sources)
    if not wish.total:
        # One page's count would pass for the count of all.
        del schema["properties"][names.total], result[names.total]
        schema["required"].remove(names.total)
    return result | ({names.has_more: True, name: cursor.example} if cursor.example else {})


def _designed_field(tool: Contract, source: str, name: str) -> JsonObject:
    """Returns the field that comes from this place in the response, or else has this name."""
    root = tool.schema or {}
    named = (node.schema for node in walk(root) if node.is_field and node.name == name)
    at = field_from(tool, source)
    return flatten(root, as_object(pointers.find(root, at)) if at else next(named, {}))


def _worth_keeping(designed: JsonObject, values: Collection[Json]) -> JsonObject:
    """A field keeps its description. It keeps its length, choices and type if the values fit."""
    real = [value for value in values if value != MASK]
    is_text = all(isinstance(value, str) for value in values)
    fits = {
        "description": True,
        # A price is no integer just because those in one response were round.
        "type": designed.get("type") == "number" and all(type(it) is int for it in values),
        "maxLength": is_text,
        "enum": all(value in as_list(designed.get("enum")) for value in real),
    }
    return {key: designed[key] for key in fits if key in designed and fits[key]}


def _may_be_missing(tool: Contract, rows: str, column: str) -> bool:
    """Whether the design lets a row lack this column, or have null in it or above it."""
    within_row = _steps_to(tool, rows + column)[len(_steps_to(tool, rows)) if rows else 0 :]
    return any(
        not any(step.name in required_names(schema) for schema in step.holder.schemas.values())
        or step.field.takes_null(tool.output)
        for step in within_row
    )


def field_from(tool: Contract, source: str) -> str | None:
    """Returns the pointer of the result's field that comes from this place in the response."""
    steps = _steps_to(tool, source)
    return steps[-1].field.starts[0] if steps else None


class _FieldStep(NamedTuple):
    holder: SchemaPart
    name: str
    field: SchemaPart


def _steps_to(tool: Contract, source: str) -> list[_FieldStep]:
    """Returns the fields from the result's root down to the one with this source, if any has it."""
    sources = ToolNotes(tool.notes).draft_binding.sources
    pending: list[tuple[SchemaPart, str, list[_FieldStep]]]
    pending = [(SchemaPart(tool.schema or {}), source, [])]
    for part, rest, above in pending:
        holder = part if part.fields else part.items
        for name, field in holder.fields.items():
            own = source_of(sources, name, field.starts)
            steps = [*above, _FieldStep(holder, name, field)]
            if own == rest:
                return steps
            if own is not None and pointers.is_within(rest, own) and len(above) < _DEEPEST:
                pending.append((field, rest.removeprefix(own), steps))
    return []


def example_to_replace(tool: Contract) -> Example | None:
    return next((each for each in tool.examples if each.outcome is Outcome.ACCEPTED), None)


def _store_as_example(
    document: JsonObject, tool: Contract, result: Json, translate: Translate
) -> Edit:
    """In the first accepted example, whose own result no longer fits, or in a new one."""
    if example := example_to_replace(tool):
        place = pointers.child(cases.EXAMPLES, example.name)
        return [put(document, place, example.replace(result=result).stored)]
    stored = cases.example(usual_arguments(tool), Outcome.ACCEPTED, result)
    return cases.add_examples(document, [(translate(Message("From a real response")), stored)])
