"""Puts a result's list at its top, caps it, and adds the fields that say what was left out."""

from toolstudio.bulk.edit import BulkContext
from toolstudio.bulk.redesign import new_tools, references
from toolstudio.bulk.redesign.references import Follow
from toolstudio.bulk.redesign.rows import RowList, row_list, row_lists
from toolstudio.bulk.redesign.schemas import carried, result_of
from toolstudio.design import edits, renames
from toolstudio.design.bindings.cases import with_each_target
from toolstudio.design.naming import unused_name
from toolstudio.design.references.bindings import note_computed
from toolstudio.design.references.follow import follow_in_notes
from toolstudio.design.references.moves import Moves
from toolstudio.design.responses import convention, roles
from toolstudio.design.responses.result_format import schema_pointer
from toolstudio.design.tool import Tool
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.runtime.binding import Binding, source_of
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.notes import Convention
from toolstudio.runtime.replies import Rows
from toolstudio.runtime.schema_parts import SchemaPart
from toolstudio.schema import pointers
from toolstudio.schema.json_values import as_list, as_object
from toolstudio.schema.shape import types

_BY_HAND = Message("This list cannot become the result's main one, so bound it by hand.")


def summarised(
    old: Tool, rows: RowList, cap: int | None, context: BulkContext
) -> tuple[Tool, Follow]:
    """The result has the convention's shape, since that is what a server can count and cut."""
    names = context.design.settings.convention or Convention()
    tool, field = old, pointers.last_key(rows.path) if rows.path else ""
    follows: list[Follow] = []
    if pointers.parent(rows.path) and names.results in rows.steps[0].fields:
        tool, rows, moves = _with_name_freed(old, rows, names.results)
        follows.append(moves.follow)
    for path, name in _to_lift(rows, names):
        new, moved = _lifted(tool, path, name)
        follows.append(references.following(tool, new, moved))
        tool, field = new, name if path == rows.path else field
    shaped, edit = new_tools.in_usual_shape(tool, context, True, {"results": field})
    follows.append(Moves(tool.document, shaped.document, edit).follow)
    lists = (it for it in row_lists(shaped) if it.path == pointers.child("", names.results))
    if (listing := next(lists, None)) is None:
        raise BadInput(_BY_HAND)
    if cap is not None:
        listing.schema["maxItems"] = cap
        _cut_examples(shaped, names, cap)

    def follow(pointer: str) -> str | None:
        place: str | None = pointer
        for step in follows:
            place = place and step(place)
        return place

    return shaped, follow


def _with_name_freed(old: Tool, rows: RowList, name: str) -> tuple[Tool, RowList, Moves]:
    """The list needs the name of another field, often that of the object which holds it."""
    taken = rows.steps[0].fields
    other = unused_name("details", taken)
    edit = renames.rename(old.document, schema_pointer(old.document) + taken[name].starts[0], other)
    new = Tool.from_document(edits.apply(old.document, edit)[0], old.id)
    moves = Moves(old.document, new.document, edit)
    new = follow_in_notes(new, moves)
    path, holder = rows.path, pointers.child("", name)
    if pointers.is_within(path, holder):
        path = pointers.child("", other) + path.removeprefix(holder)
    return new, row_list(new, path), moves


def _to_lift(rows: RowList, names: Convention) -> list[tuple[str, str]]:
    """Returns the paths of a nested list and of the total beside it, each with its new name."""
    if not (holder := pointers.parent(rows.path)):
        return []
    taken = rows.steps[0].fields
    totals = [
        (pointers.child(holder, name), unused_name(names.total, taken))
        for name, field in rows.steps[-2].fields.items()
        if roles.SYNONYMS["total"].fullmatch(name)
        if any("integer" in types(each) for each in field.schemas.values())
    ]
    return [*totals[:1], (rows.path, names.results)]


def _lifted(old: Tool, path: str, name: str) -> tuple[Tool, dict[str, str]]:
    """Returns the tool with a nested field at the top of its result, and the places that moved."""
    keys, steps = pointers.keys(path), [SchemaPart(result_of(old))]
    for key in keys:
        steps.append(steps[-1].fields[key])
    tool, place = references.editable(old), schema_pointer(old.document)
    root, start, at = result_of(tool), steps[-1].starts[0], pointers.child("/properties", name)
    if "properties" not in root or len(steps[-1].starts) > 1:
        raise BadInput(_BY_HAND)
    root["properties"] = {name: pointers.find(root, start)} | root["properties"]
    edits.apply_in_place(tool.document, renames.remove(tool.document, place + start))
    holder = pointers.find(root, pointers.parent(pointers.parent(start)))
    # An object that lists no fields, or allows others, would go on returning the whole list.
    if not holder["properties"] or "additionalProperties" in holder:
        holder["additionalProperties"] = False
    for example in tool.notes.examples:
        if keys[-1] in (around := as_object(pointers.find(example.result, pointers.parent(path)))):
            example.update(result={name: around.pop(keys[-1])} | example.result)
    new = SchemaPart(root)

    def with_sources(target: Binding) -> Binding:
        pairs = zip(keys, steps[1:], strict=True)
        source = "".join(source_of(target.sources, key, step.starts) or "" for key, step in pairs)
        sources = carried(target.sources, steps[0], new)
        sources |= carried(target.sources, steps[-1], new.fields[name])
        return target.replace(sources=sources | {at: source})

    if (binding := tool.notes.draft_binding).stored:
        tool.notes.update(binding=with_each_target(binding, with_sources).stored)
    moved = references.moved_fields(steps[-1], new.fields[name], (place, place))
    return tool, moved | {place + start: place + at}


def _cut_examples(tool: Tool, names: Convention, cap: int) -> None:
    contract = Contract(tool.definition, tool.notes, names, coerces=False)
    for result in (as_object(example.result) for example in tool.notes.examples):
        if len(rows := as_list(result.get(names.results))) > cap:
            total = result.get(names.total)
            cut = contract.wrap_rows(Rows(rows, total if type(total) is int else None))
            result |= {k: v for k, v in cut.items() if k not in (names.source, names.as_of)}


def drop_unknown_counts(
    tool: Tool, context: BulkContext, is_partial: bool, is_numbered: bool, notices: Notices
) -> None:
    """Changes `tool`. A server counts the rows of one answer, which `is_partial` may be a page."""
    names = context.design.settings.convention or Convention()
    if not tool.notes.has_target:
        return
    targets = tool.notes.draft_binding.targets

    def is_counted_here(name: str) -> bool:
        return any(
            it.sources.get(pointers.child("/properties", name), "") is None for it in targets
        )

    unknown = []
    if is_counted_here(names.total) and is_partial:
        unknown = [names.total] + [names.has_more] * (not targets[0].cursor)
        notices.add(Message("The target gives no total, so the result cannot state one."))
    elif is_counted_here(names.total):
        counted = Message("`{name}` counts the target's one answer. It is wrong if that is a page.")
        notices.add(counted.with_values({"name": names.total}))
    elif is_numbered:
        # The total counts the earlier pages too, so even the last page would claim more.
        unknown = [names.has_more, names.guidance]
    for name in (name for name in unknown if is_counted_here(name)):
        field = pointers.child(f"{schema_pointer(tool.document)}/properties", name)
        edits.apply_in_place(tool.document, renames.remove(tool.document, field))
        for example in tool.notes.examples:
            as_object(example.result).pop(name, None)


def add_computed(tool: Tool, role: str, names: Convention, context: BulkContext) -> None:
    """Changes `tool`, whose result gains this field of the convention unless it has it."""
    fields, name = result_of(tool)["properties"], getattr(names, role)
    if name not in fields:
        about = context.translate_for_tools(convention.MEANINGS[role])
        fields[name] = roles.SCHEMAS[role] | {"description": about}
        note_computed(tool.document, name)
