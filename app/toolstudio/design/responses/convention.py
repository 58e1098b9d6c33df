"""One shape for all of a toolset's answers: adopting it, explaining it and applying it."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import asdict

from toolstudio.design import edits, renames
from toolstudio.design.edits import Edit, Put, put
from toolstudio.design.naming import unused_name
from toolstudio.design.notes import FormerName
from toolstudio.design.references.bindings import note_computed, note_wrapping
from toolstudio.design.references.follow import follow_in_notes
from toolstudio.design.references.moves import Moves
from toolstudio.design.references.prose import NameChange, tool_texts
from toolstudio.design.responses import result_format, roles
from toolstudio.design.responses.roles import RoleMapping
from toolstudio.design.settings import ToolsetSettings
from toolstudio.design.tool import Tool
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message, Translate
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.notes import Convention
from toolstudio.runtime.replies import Rows
from toolstudio.runtime.served_notes import Example
from toolstudio.schema import pointers
from toolstudio.schema.inference import infer_schema
from toolstudio.schema.json_values import Json, JsonObject, as_list, as_object
from toolstudio.schema.resolver import ref_pointer, ref_to
from toolstudio.schema.shape import flatten, shape_of
from toolstudio.schema.walk import DEFINITIONS, walk

SUCCESS = ("results", "total", "has_more", "guidance", "source", "as_of")
FAILURE = ("error", "reason", "what_to_do", "retryable")
MEANINGS = {
    "results": Message("What was asked for."),
    "total": Message("How many matched in all."),
    "has_more": Message("True when the list was cut short."),
    "guidance": Message("What to tell the user or call next."),
    "source": Message("Where the data comes from."),
    "as_of": Message("When the data was current."),
    "error": Message("The error's code."),
    "reason": Message("What was wrong, and what is right."),
    "what_to_do": Message("The next step."),
    "retryable": Message("Whether the same call may work later."),
}
_KOREAN_NAMES = "결과 전체_건수 더_있음 안내 출처 기준_시각 오류 이유 조치 재시도_가능"
_WHEN_EMPTY = Message("The arguments were valid, and nothing matched. Say so; invent nothing.")
_WHEN_CUT = Message("Only {shown} of {total} are shown. Say so, or narrow the request.")
_PARAGRAPH = Message(
    "Every tool answers in one shape. `{results}` holds what was asked for, and `{guidance}` says "
    "what to do next. For a list, `{total}` counts all matches: when `{has_more}` is true, never "
    "present the list as complete. An empty `{results}` is a success, so say that nothing was "
    "found and invent nothing. Cite `{source}` and `{as_of}` where they are given. A failure has "
    "`{error}`, `{reason}` and `{what_to_do}`; repeat the same call only if `{retryable}` is true."
)
_CONVENTION = ToolsetSettings.convention.pointer
_INSTRUCTIONS = ToolsetSettings.instructions.pointer
_OF_THE_ROOT = ("$schema", "$id", *DEFINITIONS)


def paragraph(names: Convention, translate: Translate) -> str:
    return translate(_PARAGRAPH.with_values(asdict(names)))


def usual_names(language: str) -> dict[str, str]:
    """The name that each role starts with."""
    given = _KOREAN_NAMES.split() if language == "ko" else SUCCESS + FAILURE
    return dict(zip(SUCCESS + FAILURE, given, strict=True))


def adopt(settings: ToolsetSettings, language: str, translate: Translate) -> Edit:
    given = usual_names(language)
    when_cut = translate(_WHEN_CUT.with_values({"shown": "{shown}", "total": "{total}"}))
    names = Convention(**given, when_empty=translate(_WHEN_EMPTY), when_cut=when_cut)
    return [Put(_CONVENTION, asdict(names)), *explain(settings, names, translate)]


def explain(settings: ToolsetSettings, names: Convention, translate: Translate) -> Edit:
    """Adds the paragraph to the server's instructions."""
    if is_explained(settings.instructions, names):
        return []
    explained = f"{settings.instructions}\n\n{paragraph(names, translate)}".strip()
    return [put(settings.stored, _INSTRUCTIONS, explained)]


def is_explained(instructions: str, names: Convention) -> bool:
    return all(name in instructions for name in (names.results, names.has_more, names.retryable))


def rename_role(settings: ToolsetSettings, role: str, name: str) -> tuple[str, Edit]:
    """The role's old name, and the edit of the toolset's own fields."""
    names = settings.convention
    if names is None or role not in MEANINGS:
        raise BadInput(edits.NOT_AN_EDIT)
    if name in (getattr(names, other) for other in MEANINGS if other != role):
        raise BadInput(Message("The name `{name}` is already in use here.", name=name))
    old, instructions = getattr(names, role), settings.instructions
    edit: Edit = [put(settings.stored, f"{_CONVENTION}/{role}", name)]
    if f"`{old}`" in instructions:
        edit.append(Put(_INSTRUCTIONS, instructions.replace(f"`{old}`", f"`{name}`"), instructions))
    return old, edit


def missing_roles(schema: JsonObject, hints: JsonObject, names: Convention) -> list[str]:
    """Only a list needs counting, and only outside data needs a source and a time."""
    declared = as_object(flatten(schema, schema).get("properties"))
    needed = ["results", "guidance"]
    if shape_of(flatten(schema, as_object(declared.get(names.results)))).kind == "array":
        needed += ["total", "has_more"]
    if hints.get("readOnlyHint") is True and hints.get("openWorldHint") is True:
        needed += ["source", "as_of"]
    return [role for role in SUCCESS if role in needed and getattr(names, role) not in declared]


def apply_to_tool(
    document: JsonObject,
    names: Convention,
    is_listing: bool,
    translate: Translate,
    corrections: Mapping[str, str] | None = None,
) -> Edit:
    """Nothing that the tool returned is dropped, and its examples change along with it."""
    place, tool = result_format.schema_pointer(document), with_result_schema(document, is_listing)
    mapping = roles.map_roles(tool, names, is_listing, corrections or {})
    renaming = deepcopy(edits.edit_between(document, tool, ""))
    for old, new in _renames(pointers.find(tool, place), names, mapping):
        step = rename_field(tool, pointers.child(f"{place}/properties", old), new)
        renaming += step
        edits.apply_in_place(tool, step)
    schema = pointers.find(tool, place)
    if names.results not in as_object(schema.get("properties")):
        _wrap(tool, schema, names, translate)
    hints = as_object(tool["definition"].get("annotations"))
    for role in missing_roles(schema, hints, names):
        _add(
            schema,
            getattr(names, role),
            roles.SCHEMAS[role] | {"description": translate(MEANINGS[role])},
        )
        note_computed(tool, getattr(names, role))
    _complete_examples(tool, names)
    # The renames stay operations of their own, so that comments and prose can follow them.
    return renaming + edits.edit_between(edits.apply(document, renaming)[0], tool, "")


def rename_field(document: JsonObject, pointer: str, name: str) -> Edit:
    """Renames a field of the result, in the tool's examples and its prose as well."""
    edit = renames.rename(document, pointer, name)
    renamed, _ = edits.apply(document, edit)
    moves = Moves(document, renamed, edit)
    tool = follow_in_notes(Tool.from_document(renamed), moves)
    edit += edits.edit_between(renamed, tool.document, "")
    change = NameChange(tool, FormerName.of(pointers.last_key(pointer), moves.follow(pointer)))
    updates = change.updates(tool_texts(tool))
    return edit + [put(tool.document, at, text) for at, text in updates.items()]


def with_result_schema(document: JsonObject, is_listing: bool) -> JsonObject:
    """A copy. If the tool has no schema for its result, one is made from its examples."""
    place, tool = result_format.schema_pointer(document), deepcopy(document)
    if not isinstance(pointers.find(tool, place), dict):
        blank = _first_schema([each.result for each in _with_results(tool)], is_listing)
        edits.apply_in_place(tool, [Put(place, blank, pointers.find(tool, place))])
    return tool


def _first_schema(results: list[Json], is_listing: bool) -> JsonObject:
    if results:
        return infer_schema(results)
    row: JsonObject = {"type": "object", "properties": {}, "additionalProperties": False}
    return {"type": "array", "items": row, "maxItems": 20} if is_listing else row


def _renames(schema: JsonObject, names: Convention, mapping: RoleMapping) -> list[tuple[str, str]]:
    """In order. A field that has a role's name without playing that role makes way first."""
    fields = as_object(schema.get("properties"))
    wanted = {getattr(names, role): old for role, old in mapping.chosen.items()}
    making_way = {
        name: unused_name(f"{mapping.chosen['results']}_{name}", fields)
        for role, options in mapping.options.items()
        if (name := getattr(names, role)) in options and wanted.get(name) != name
    }
    taking_roles = [
        (making_way.get(old, old), new)
        for new, old in wanted.items()
        if new not in fields or new in making_way
    ]
    return [*making_way.items(), *taking_roles]


def _wrap(tool: JsonObject, schema: JsonObject, names: Convention, translate: Translate) -> None:
    """The whole of the old answer becomes the `results` of the new."""
    fields = as_object(schema.get("properties"))
    staying = {n: fields.pop(n) for n in (names.guidance, names.as_of) if n in fields}
    for node in walk(schema):
        target = ref_pointer(node.schema)
        if target is not None and next(iter(pointers.keys(target)), "") not in DEFINITIONS:
            node.schema["$ref"] = ref_to(pointers.child("/properties", names.results) + target)
    inner = {key: schema.pop(key) for key in list(schema) if key not in _OF_THE_ROOT}
    if "required" in inner:
        inner["required"] = [n for n in as_list(inner["required"]) if n not in [*staying]]
    inner.setdefault("description", translate(MEANINGS["results"]))
    schema |= {"type": "object", "properties": {}, "required": [], "additionalProperties": False}
    for name, field in {names.results: inner, **staying}.items():
        _add(schema, name, field)
    note_wrapping(tool, names.results, staying)
    for example in _with_results(tool):
        result = example.result
        outside = {name: result.pop(name) for name in staying if name in as_object(result)}
        example.update(result={names.results: result} | outside)


def _add(schema: JsonObject, name: str, field: Json) -> None:
    schema["properties"][name] = field
    schema["required"] = [*as_list(schema.get("required")), name]


def _with_results(tool: JsonObject) -> list[Example]:
    examples = Tool.from_document(tool).notes.examples
    return [example for example in examples if example.result is not None]


def _complete_examples(tool: JsonObject, names: Convention) -> None:
    contract = Contract(tool["definition"], Tool.from_document(tool).notes, names, coerces=False)
    for example in _with_results(tool):
        if isinstance(result := example.result, dict):
            total = result.get(names.total)
            usual = wrap_results(
                contract, result.get(names.results), total if type(total) is int else 0
            )
            example.update(result=result | {k: v for k, v in usual.items() if k not in result})


def wrap_results(tool: Contract, results: Json, total: int = 0) -> JsonObject:
    """A whole answer around `results`, which are rows or one record."""
    names, is_list = tool.convention or Convention(), isinstance(results, list)
    answer = as_object(tool.wrap_rows(Rows(results, total) if is_list else Rows([results])))
    return answer if is_list else answer | {names.results: results}
