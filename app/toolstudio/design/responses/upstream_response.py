"""An upstream API's real response, read as rows and columns."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from types import NoneType
from typing import TypeAlias

from toolstudio.clients import tokenizer
from toolstudio.design.responses import roles
from toolstudio.errors import BadInput, TooLarge
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.inference import infer_schema
from toolstudio.schema.json_values import Json, JsonObject, as_object, compact

Path: TypeAlias = tuple[str, ...]

MOST_COLUMNS, _MOST_MASKED_ROWS = 500, 20
MASK = "…"
_MASKS: dict[type, Json] = {str: MASK, int: 1_000, float: 0.5, bool: False}
_MASKS_BY_FORMAT = {"date": "2000-01-01", "date-time": "2000-01-01T00:00:00Z"}
# A field's name has no long number, and no address of a mailbox, a page or a machine.
_DATA_IN_A_KEY = re.compile(r"^\d+$|\d{4}|\w@[\w-]+\.|://|\d\.\d+\.\d|(?:[A-Za-z]\d{1,3}){4}")
_FEWEST_IN_A_MAP = 3
_CURSOR = re.compile(r"(?i)next|end_?cursor|continuation|다음")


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
        self.response, self.rows_pointer = response, pointer or ""
        self.is_list, self.rows = rows is not None, rows or [response]
        values: dict[Path, dict[int, Json]] = defaultdict(dict)
        for position, row in enumerate(self.rows):
            for path, value in _leaves(row):
                values[path][position] = value
        if len(values) > MOST_COLUMNS:
            raise TooLarge(Message("A response may have at most 500 different fields."))
        self.columns = [Column(*pair) for pair in values.items()]
        beside = _leaves(as_object(response)) if self.is_list else ()
        # The values beside the rows, by their paths as people write them.
        self.beside = {".".join(path): Column(path, {0: value}) for path, value in beside}

    @property
    def counts(self) -> dict[str, int]:
        """The numbers beside the rows that could be their total, the likeliest first."""
        found = {
            name: int(value)
            for name, column in self.beside.items()
            if re.fullmatch("[0-9]{1,12}", value := str(column.example))
            and int(value) >= len(self.rows)
        }
        return {name: found[name] for name in sorted(found, key=lambda each: not _is_total(each))}

    @property
    def cursors(self) -> list[str]:
        """The values beside the rows that could lead to the next page."""
        return [
            name for name, it in self.beside.items() if type(it.values[0]) in (str, int, NoneType)
        ]

    @property
    def likeliest_cursor(self) -> str:
        return next((name for name in self.cursors if _CURSOR.search(name)), "")

    @property
    def likeliest_total(self) -> str:
        return next((name for name in self.counts if _is_total(name)), "")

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


def _is_total(name: str) -> bool:
    return bool(roles.SYNONYMS["total"].fullmatch(name.rpartition(".")[2]))


def likeliest_list(response: Json) -> str | None:
    """A list that is a small part of the response is more likely a detail of one record."""
    sizes = {pointer: len(compact(rows)) for pointer, rows in lists_in(response)}
    largest = max(sizes, key=sizes.__getitem__, default=None)
    is_most = largest is not None and sizes[largest] * 2 >= len(compact(response))
    return largest if is_most else None


def masked(value: Json, chosen: Collection[str] = ()) -> Json:
    """Returns the value's structure and types, with none of its data.

    Keys may be data too, such as ids or addresses. Those stay only if they are among the `chosen`.
    """
    if isinstance(value, dict):
        members = {key: masked(member, chosen) for key, member in value.items()}
        is_a_map = _are_alike_records(list(members.values()))
        return {
            key: member
            for key, member in members.items()
            if key in chosen or not (is_a_map or _DATA_IN_A_KEY.search(key))
        }
    if isinstance(value, list):
        distinct = {compact(each): each for each in (masked(item, chosen) for item in value)}
        return list(distinct.values())[:_MOST_MASKED_ROWS]
    # A count or a date that is sent as text must still look like one.
    if isinstance(value, str) and value.isdigit():
        return "1000"
    if isinstance(value, str) and value[:1].isdigit():
        return _MASKS_BY_FORMAT.get(infer_schema([value]).get("format", ""), MASK)
    return _MASKS.get(type(value))


def _are_alike_records(values: list[Json]) -> bool:
    if len(values) < _FEWEST_IN_A_MAP or not all(isinstance(each, dict) for each in values):
        return False
    return all(each.keys() == values[0].keys() for each in values)
