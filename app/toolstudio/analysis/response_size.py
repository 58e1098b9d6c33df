"""How many tokens a tool's answer takes: typically, and at its largest."""

from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from statistics import mean
from typing import NamedTuple

from toolstudio.clients import tokenizer
from toolstudio.runtime.contract import Contract
from toolstudio.runtime.mock_responses import sample_result
from toolstudio.runtime.notes import Outcome
from toolstudio.runtime.patterns import longest_match
from toolstudio.runtime.replies import Reply
from toolstudio.runtime.samples import NoSample
from toolstudio.runtime.served_tool import InvalidResult
from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json, JsonObject, as_list, as_object, compact
from toolstudio.schema.resolver import ref_pointer
from toolstudio.schema.shape import types

# Tokens for each character of prose. Korean takes over twice as many.
_ENGLISH_RATE, _OTHER_RATE = 0.3, 0.7
# A bound above these limits nothing, and counts as none.
LARGEST_USEFUL_BOUNDS = {"maxItems": 10_000, "maxLength": 1_000_000, "maximum": 10**12}
# A value of each of these types and formats, at a generous length.
_SCALARS = {"null": 1, "boolean": 1, "integer": 4, "number": 6}
_FORMATS = {"date": 8, "date-time": 18, "time": 10, "uuid": 26, "ipv4": 9, "ipv6": 32}


class UnboundedValue(Exception):
    """Nothing limits the value at `pointer`, which is a `list`, a `text` or an `object`."""

    def __init__(self, pointer: str, kind: str) -> None:
        self.pointer, self.kind = pointer, kind


class LargestSize(NamedTuple):
    # None when there is no bound, or no schema.
    tokens: int | None
    unbounded: UnboundedValue | None = None


def _example_results(tool: Contract) -> Iterator[tuple[Json, Reply]]:
    for example in tool.examples:
        if example.outcome is Outcome.ACCEPTED and example.result is not None:
            with suppress(InvalidResult):
                yield example.result, tool.succeed(example.result)


def of_examples(tool: Contract) -> int | None:
    counts = [tokenizer.count(reply.text) for _, reply in _example_results(tool)]
    return round(mean(counts)) if counts else None


def typical_result(tool: Contract) -> Json:
    """Its first example's, or else sample data. None if there is neither."""
    for result, _ in _example_results(tool):
        return result
    try:
        return sample_result(tool)
    except (NoSample, InvalidResult):
        return None


def typical(tool: Contract) -> tuple[int | None, bool]:
    """The tokens, and whether they are of examples rather than of sample data."""
    if (tokens := of_examples(tool)) is not None:
        return tokens, True
    result = typical_result(tool)
    return None if result is None else tokenizer.count(tool.succeed(result).text), False


def largest(schema: JsonObject | None, is_text: bool, is_english: bool) -> LargestSize:
    """With every list full and every text at its `maxLength`. Only declared fields count."""
    if schema is None:
        return LargestSize(None)
    estimator = _SizeEstimator(schema, is_text, _ENGLISH_RATE if is_english else _OTHER_RATE)
    try:
        return LargestSize(ceil(min(estimator.size(""), 1e15)))
    except UnboundedValue as cause:
        return LargestSize(None, cause.with_traceback(None))
    except RecursionError:
        return LargestSize(None, UnboundedValue("", "object"))


class _SizeEstimator:
    def __init__(self, root: JsonObject, is_table: bool, rate: float) -> None:
        self._root, self._is_table, self._rate = root, is_table, rate
        # None while it is being measured, which is how a type that holds itself shows.
        self._known: dict[tuple[str, bool], float | None] = {}

    def size(self, pointer: str, is_row: bool = False) -> float:
        if (pointer, is_row) not in self._known:
            self._known[pointer, is_row] = None
            self._known[pointer, is_row] = self._measure(pointer, is_row)
        if (size := self._known[pointer, is_row]) is None:
            raise UnboundedValue(pointer, "object")
        return size

    def _measure(self, pointer: str, is_row: bool) -> float:
        found = pointers.find(self._root, pointer)
        schema = as_object(found)
        if found is False:
            return 0
        if values := [schema["const"]] if "const" in schema else as_list(schema.get("enum")):
            return tokenizer.count(max(map(compact, values), key=len))
        if (target := ref_pointer(schema)) is not None:
            return self.size(target, is_row)
        parts = {
            key: [self.size(f"{pointer}/{key}/{n}", is_row) for n in range(len(schema[key]))]
            for key in ("anyOf", "oneOf", "allOf")
            if as_list(schema.get(key)) and not (key != "allOf" and "properties" in schema)
        }
        added = sum(sum(sizes) if key == "allOf" else max(sizes) for key, sizes in parts.items())
        if parts and "properties" not in schema:
            return added
        names = types(schema) or ["object"]
        return added + max(self._of_type(name, schema, pointer, is_row) for name in names)

    def _of_type(self, name: str, schema: JsonObject, pointer: str, is_row: bool) -> float:
        if name == "string":
            return self._text(schema, pointer)
        if name == "array":
            most = _bound(schema, "maxItems")
            if most is None:
                raise UnboundedValue(pointer, "list")
            is_top = pointer.count("/") <= 2
            return 1 + most * (1 + self.size(f"{pointer}/items", self._is_table and is_top))
        return _SCALARS.get(name) or self._object(schema, pointer, is_row)

    def _object(self, schema: JsonObject, pointer: str, is_row: bool) -> float:
        names, others = as_object(schema.get("properties")), schema.get("additionalProperties")
        if (
            as_object(others)
            or "patternProperties" in schema
            or (not names and others is not False)
        ):
            raise UnboundedValue(pointer, "object")
        values = sum(self.size(pointers.child(f"{pointer}/properties", name)) for name in names)
        # A table names its columns once, which is little beside its rows.
        return values + (len(names) if is_row else 1 + sum(2 + tokenizer.count(n) for n in names))

    def _text(self, schema: JsonObject, pointer: str) -> float:
        if (most := _bound(schema, "maxLength")) is not None:
            return 2 + most * self._rate
        if size := _FORMATS.get(str(schema.get("format"))):
            return size
        if isinstance(pattern := schema.get("pattern"), str) and (most := longest_match(pattern)):
            return 2 + most * _OTHER_RATE
        raise UnboundedValue(pointer, "text")


def _bound(schema: JsonObject, keyword: str) -> float | None:
    value = schema.get(keyword)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return float(value) if 0 <= value <= LARGEST_USEFUL_BOUNDS[keyword] else None
