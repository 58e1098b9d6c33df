"""Keeps a result that was reshaped in the studio, which no longer lines up with the file's."""

from collections.abc import Iterator

from toolstudio.design.edits import apply, put
from toolstudio.design.merge.values import Versions
from toolstudio.design.responses.result_format import schema_pointer, set_format
from toolstudio.design.tool import OUTPUT_SCHEMA, TEXT_SCHEMA, Tool
from toolstudio.runtime.binding import Binding, source_of
from toolstudio.runtime.schema_parts import SchemaPart
from toolstudio.schema import pointers
from toolstudio.schema.json_values import ABSENT, JsonObject, as_object
from toolstudio.schema.shape import types

_PLACES = (
    OUTPUT_SCHEMA,
    TEXT_SCHEMA,
    Binding.sources.pointer,
    Binding.cursor.pointer,
    Binding.sample.pointer,
)
_TO_TEXT = (OUTPUT_SCHEMA, TEXT_SCHEMA)
# A recursive schema has no end of paths. No shaped result comes from deeper than this.
_DEEPEST = 32


def in_our_format(tools: Versions) -> Versions:
    """A result that the studio only sends as text is still the file's, field for field."""
    if (schema_pointer(tools.base.document), schema_pointer(tools.ours.document)) != _TO_TEXT:
        return tools

    def as_text(tool: Tool) -> Tool:
        document, _ = apply(tool.document, set_format(tool.document, as_text=True))
        return Tool.from_document(document, tool.id)

    return tools.map(as_text)


def is_reshaped(base: Tool, ours: Tool) -> bool:
    """Whether more happened to the result than edits and renames of its fields."""
    old, new = base.notes.draft_binding, ours.notes.draft_binding
    added = (source for at, source in new.sources.items() if old.sources.get(at, ABSENT) != source)
    return (
        new.sample != old.sample
        or schema_pointer(ours.document) != schema_pointer(base.document)
        or any(source is None or source.count("/") != 1 for source in added)
    )


def result_of(tool: Tool) -> JsonObject:
    """Returns all that says what the tool answers, by pointer."""
    found = {place: pointers.find(tool.document, place) for place in _PLACES}
    return {place: value for place, value in found.items() if value is not ABSENT}


def with_result(tool: Tool, result: JsonObject) -> Tool:
    document = tool.document
    places = [
        at for at in _PLACES if isinstance(pointers.find(document, pointers.parent(at)), dict)
    ]
    edited, _ = apply(document, [put(document, at, result.get(at, ABSENT)) for at in places])
    return Tool.from_document(edited, tool.id)


def loses_a_source(base: Tool, ours: Tool, theirs: Tool) -> bool:
    """Whether the file removed or retyped a field that our result is made from."""
    if theirs.notes.draft_binding.sample != base.notes.draft_binding.sample:
        return True
    wanted = set(_source_paths(ours))
    return any(_types_at(base, path) - _types_at(theirs, path) for path in wanted)


def unused_sources(base: Tool, ours: Tool, theirs: Tool) -> list[str]:
    """Returns the places of the file's new fields, if our result is reshaped and so lacks them."""
    if not is_reshaped(base, ours):
        return []
    known = {*_source_paths(base), *_source_paths(ours)}
    new = dict.fromkeys(path for path in _source_paths(theirs) if path not in known)
    return [path for path in new if pointers.parent(path) not in new]


def missing_sources(ours: Tool, theirs: Tool) -> list[str]:
    """Returns the places that our result is made from, and that theirs does not declare."""
    return [path for path in _source_paths(ours) if path and not _types_at(theirs, path)]


def _root(tool: Tool) -> SchemaPart:
    return SchemaPart(as_object(pointers.find(tool.document, schema_pointer(tool.document))))


def _fields(tool: Tool, part: SchemaPart) -> Iterator[tuple[str, SchemaPart]]:
    """Yields the fields of an object, or of a list's rows, each with its source."""
    sources = tool.notes.draft_binding.sources
    for name, field in (part.fields or part.items.fields).items():
        if (source := source_of(sources, name, field.starts)) is not None:
            yield source, field


def _source_paths(tool: Tool) -> Iterator[str]:
    """Yields the place in the target's answer of each field of the result."""
    pending, seen = [("", _root(tool))], set()
    for above, part in pending:
        for source, field in _fields(tool, part):
            yield above + source
            if (starts := tuple(field.starts)) not in seen:
                seen.add(starts)
                pending.append((above + source, field))


def _types_at(tool: Tool, path: str) -> set[str]:
    """Returns the types of the field that comes from this place, and none if no field does."""
    pending = [(path, _root(tool), 0)]
    for rest, part, depth in pending:
        for source, field in _fields(tool, part):
            if source == rest:
                return {"", *(kind for each in field.schemas.values() for kind in types(each))}
            if pointers.is_within(rest, source) and depth < _DEEPEST:
                pending.append((rest.removeprefix(source), field, depth + 1))
    return set()
