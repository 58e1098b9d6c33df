"""From an upstream API's real response to a small result: its rows, its fields and a schema."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from toolstudio.clients import tokenizer
from toolstudio.design import edits
from toolstudio.design.edits import Edit, Put, put
from toolstudio.design.notes import ToolNotes
from toolstudio.design.responses import cases, convention, result_format, roles
from toolstudio.design.responses.boundary_calls import usual_arguments
from toolstudio.errors import BadInput, TooLarge
from toolstudio.i18n.message import Message, Translate
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.notes import Convention, Example, Outcome
from toolstudio.schema import pointers
from toolstudio.schema.inference import infer_schema
from toolstudio.schema.json_values import Json, JsonObject, as_object, compact
from toolstudio.schema.shape import types
from toolstudio.schema.walk import walk

Path: TypeAlias = tuple[str, ...]

MOST_COLUMNS, _MOST_ROWS = 500, 1_000


def lists_in(value: Json, pointer: str = "") -> Iterator[tuple[str, list[JsonObject]]]:
    """The lists of objects that could be the answer's rows."""
    if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        yield pointer, value
    elif isinstance(value, dict):
        for key, member in value.items():
            yield from lists_in(member, pointers.child(pointer, key))


def _leaves(record: JsonObject, path: Path = ()) -> Iterator[tuple[Path, Json]]:
    for key, value in record.items():
        if isinstance(value, dict) and value:
            yield from _leaves(value, (*path, key))
        else:
            yield (*path, key), value


@dataclass(frozen=True)
class Column:
    path: Path
    # By the position of each row that has it.
    values: dict[int, Json]

    @property
    def key(self) -> str:
        return "".join(pointers.child("", key) for key in self.path)

    @property
    def name(self) -> str:
        return "_".join(self.path)

    @property
    def example(self) -> Json:
        return next((value for value in self.values.values() if value not in (None, "")), None)

    @property
    def tokens(self) -> int:
        """In one row."""
        return tokenizer.count(f"{compact(self.path[-1])}:{compact(self.example)},")


class UpstreamResponse:
    """A response, read as the rows at `pointer`, or as one record if that is None."""

    def __init__(self, response: Json, pointer: str | None) -> None:
        rows = dict(lists_in(response)).get(pointer) if pointer is not None else None
        if rows is None and not (isinstance(response, dict) and response):
            raise BadInput(Message("Paste a JSON object, or a list of objects."))
        self.is_list, self.rows = rows is not None, rows or [response]
        values: dict[Path, dict[int, Json]] = defaultdict(dict)
        for position, row in enumerate(self.rows):
            for path, value in _leaves(row):
                values[path][position] = value
        if len(values) > MOST_COLUMNS:
            raise TooLarge(Message("A response may have at most 500 different fields."))
        self.columns = [Column(*pair) for pair in values.items()]
        self._beside = dict(_leaves(as_object(response))) if self.is_list else {}

    @property
    def counts(self) -> dict[str, int]:
        """The numbers beside the rows that could be their total, the likeliest first."""
        found = {
            path: int(value)
            for path, value in self._beside.items()
            if re.fullmatch("[0-9]{1,12}", str(value)) and int(value) >= len(self.rows)
        }
        return {
            ".".join(path): found[path] for path in sorted(found, key=lambda p: not _is_total(p))
        }

    @property
    def likeliest_total(self) -> str:
        return next((name for name in self.counts if _is_total(name.split("."))), "")

    def trimmed(self, names: Mapping[str, str], cap: int) -> tuple[JsonObject, Json]:
        """A schema and a value with only the columns in `names`, which gives each its new name."""
        chosen = [(names[c.key] or c.name, c) for c in self.columns if c.key in names]
        for name, count in Counter(name for name, _ in chosen).most_common(1):
            if count > 1:
                raise BadInput(Message("The name `{name}` is already in use here.", name=name))
        record = {
            "type": "object",
            "properties": {name: infer_schema(column.values.values()) for name, column in chosen},
            "required": [name for name, c in chosen if len(c.values) == len(self.rows)],
            "additionalProperties": False,
        }
        rows = [
            {name: column.values[position] for name, column in chosen if position in column.values}
            for position in range(len(self.rows))
        ]
        if self.is_list:
            return {"type": "array", "items": record, "maxItems": cap}, rows
        return record, rows[0]


def _is_total(path: Sequence[str]) -> bool:
    return bool(roles.SYNONYMS["total"].fullmatch(path[-1]))


def likeliest_list(response: Json) -> str | None:
    """A list that is a small part of the response is more likely a detail of one record."""
    sizes = {pointer: len(compact(rows)) for pointer, rows in lists_in(response)}
    largest = max(sizes, key=sizes.__getitem__, default=None)
    is_most = largest is not None and sizes[largest] * 2 >= len(compact(response))
    return largest if is_most else None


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


def read_cap(text: str) -> int:
    if not (re.fullmatch("[0-9]{1,4}", text) and 1 <= int(text) <= _MOST_ROWS):
        raise BadInput(Message("The most rows must be a whole number from 1 to 1,000."))
    return int(text)


def shape_output(
    tool: Contract, upstream: UpstreamResponse, wish: ShapeOptions, translate: Translate
) -> tuple[Edit, Json]:
    """The edit that makes this the tool's output, and the result that it would give."""
    schema, value = upstream.trimmed(wish.names, wish.cap)
    _keep_descriptions(tool.schema or {}, schema)
    names, hints = tool.convention or Convention(), tool.definition.get("annotations")
    bare: JsonObject = {"definition": {"outputSchema": schema, "annotations": hints}, "notes": {}}
    bare, _ = edits.apply(bare, convention.apply_to_tool(bare, names, upstream.is_list, translate))
    result = convention.wrap_results(
        Contract(bare["definition"], ToolNotes(), names, False),
        value,
        upstream.counts.get(wish.total, 0),
    )

    old = {"definition": tool.definition, "notes": tool.notes}
    place = result_format.schema_pointer(old)
    edit: Edit = [Put(place, bare["definition"]["outputSchema"], pointers.find(old, place))]
    if questions := [line.strip() for line in wish.questions.splitlines() if line.strip()]:
        edit.append(put(old, ToolNotes.questions.pointer, questions))
    if wish.keeps_example:
        edit += _store_as_example(old, tool, result, translate)
    return edit, result


def _keep_descriptions(old: JsonObject, new: JsonObject) -> None:
    """A field that was designed already keeps its description, and a text its length."""
    designed = {node.name: node.schema for node in walk(old) if node.is_field}
    for node in (node for node in walk(new) if node.is_field and node.name in designed):
        keys = ["description", *["maxLength"] * ("string" in types(node.schema))]
        node.schema |= {key: designed[node.name][key] for key in keys if key in designed[node.name]}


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
