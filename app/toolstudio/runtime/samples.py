"""Sample data for a schema: the same each time, and made of its own examples where it has any."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from typing import Any

from toolstudio.runtime.patterns import text_matching
from toolstudio.schema import resolver
from toolstudio.schema.json_values import as_object
from toolstudio.schema.validation import Schema, UncheckableSchema, Validator

_FORMATS = {
    "date": "2026-01-{n:02}",
    "date-time": "2026-01-{n:02}T09:30:00Z",
    "time": "09:{n:02}:00Z",
    "duration": "P{n}D",
    "email": "person{n}@example.com",
    "hostname": "host{n}.example.com",
    "ipv4": "192.0.2.{n}",
    "ipv6": "2001:db8::{n}",
    "uri": "https://example.com/{n}",
    "url": "https://example.com/{n}",
    "uri-reference": "https://example.com/{n}",
    "iri": "https://example.com/{n}",
    "json-pointer": "/{n}",
    "uuid": "00000000-0000-4000-8000-{n:012}",
}
_USUAL_ITEMS, _DEEPEST, _MOST_VALUES, _LONGEST_TEXT = 2, 24, 3_000, 2_000
_CHARACTERS_PER_VALUE = 500
# Below this depth, only what is required is filled in.
_FULL_DEPTH = 6


class NoSample(Exception):
    """No value was found that fits the schema."""


def sample(validator: Validator, is_lean: bool = False) -> Any:
    """Returns a value that fits the schema. `is_lean` leaves out all that is not required."""
    for full_depth in [0] if is_lean else [_FULL_DEPTH, 0]:
        # A draft's schema may hold any value under any keyword.
        with suppress(
            NoSample, UncheckableSchema, TypeError, ValueError, ArithmeticError, RecursionError
        ):
            return _Sampler(validator, full_depth).value(validator.schema, "", 1, 0)
    raise NoSample


class _Sampler:
    def __init__(self, validator: Validator, full_depth: int) -> None:
        self._validator, self._full_depth, self._left = validator, full_depth, _MOST_VALUES

    def value(self, schema: Any, name: str, number: int, depth: int) -> Any:
        """Returns a value for `schema`.

        Different `number`s give the items of a list different values.
        """
        if schema is not False and depth <= _DEEPEST:
            for variant in self._variants(as_object(schema), 0):
                with suppress(NoSample):
                    for value in self._candidates(variant, name, number, depth):
                        # A long example in a long list would otherwise fill the memory.
                        self._left -= len(repr(value)) // _CHARACTERS_PER_VALUE
                        if self._validator.accepts(value, as_object(schema)):
                            return value
        raise NoSample

    def _variants(self, schema: Schema, hops: int) -> Iterator[Schema]:
        """Yields each alternative of the schema, with its references and `allOf` merged in."""
        self._left -= 1 + len(schema.get("allOf", ()))
        if self._left < 0 or hops > _DEEPEST:
            return
        if "$ref" in schema:
            options, key = [resolver.ref_target(self._validator.schema, schema)], "$ref"
        elif schema.get("allOf"):
            options, key = [reduce(_merge, map(as_object, schema["allOf"]))], "allOf"
        elif key := next((key for key in ("anyOf", "oneOf") if key in schema), ""):
            options = sorted(
                schema[key], key=lambda option: as_object(option).get("type") == "null"
            )
        else:
            yield from (schema | {"type": name} for name in _types_to_try(schema))
            return
        rest = {other: value for other, value in schema.items() if other != key}
        for option in options:
            yield from self._variants(_merge(as_object(option), rest), hops + 1)

    def _candidates(self, schema: Schema, name: str, number: int, depth: int) -> Iterator[Any]:
        given = [*schema.get("examples", ()), *schema.get("enum", ())]
        given = [value for value in given if value is not None]
        turn = (number - 1) % len(given) if given else 0
        yield from given[turn : turn + 5]
        yield from (schema[key] for key in ("const", "default") if schema.get(key) is not None)
        match schema["type"]:
            case "object":
                yield self._sample_object(schema, number, depth)
            case "array":
                yield from self._sample_lists(schema, name, depth)
            case "string":
                yield from _sample_texts(schema, name, number)
            case "integer" | "number":
                yield from _sample_numbers(schema, number)
            case "boolean":
                yield from (False, True)
        yield None

    def _sample_object(self, schema: Schema, number: int, depth: int) -> Schema:
        required, others = schema.get("required", ()), schema.get("additionalProperties", {})
        declared, made = as_object(schema.get("properties")), {}
        for name in dict.fromkeys([*declared, *required]):
            if name in required:
                made[name] = self.value(declared.get(name, others), name, number, depth + 1)
            elif depth < self._full_depth:
                with suppress(NoSample):
                    made[name] = self.value(declared[name], name, number, depth + 1)
        for extra in range(len(made), min(schema.get("minProperties", 0), _MOST_VALUES)):
            made[f"key{extra + 1}"] = self.value(others, "value", extra + 1, depth + 1)
        return made

    def _sample_lists(self, schema: Schema, name: str, depth: int) -> Iterator[list[Any]]:
        items = schema.get("items", schema.get("contains", {}))
        placed = items if isinstance(items, list) else schema.get("prefixItems", [])
        least = max(schema.get("minItems", 0), len(placed), "contains" in schema)
        usual = min(_USUAL_ITEMS, schema.get("maxItems", _USUAL_ITEMS))
        is_full = depth < self._full_depth and not placed
        for count in (max(least, usual), least) if is_full else (least,):
            parts = (placed[n] if n < len(placed) else items for n in range(int(count)))
            with suppress(NoSample):
                yield [self.value(part, name, n, depth + 1) for n, part in enumerate(parts, 1)]


def _merge(first: Schema, second: Schema) -> Schema:
    return as_object(resolver.merge(first, second, _prefer_second))


def _prefer_second(merged: Schema, key: str, value: Any) -> None:
    """A sample is checked against the real schema afterwards, so a rule may be dropped here."""
    if key == "$ref":
        merged["allOf"] = [{"$ref": merged[key]}]
    merged[key] = value


def _types_to_try(schema: Schema) -> list[str]:
    declared = schema.get("type")
    if declared:
        names = [declared] if isinstance(declared, str) else declared
        return sorted(names, key=lambda name: name == "null")
    if "properties" in schema or schema.get("required"):
        return ["object"]
    return ["array"] if "items" in schema else ["string", "number"]


def _sample_texts(schema: Schema, name: str, number: int) -> Iterator[str]:
    shortest = int(min(schema.get("minLength", 0), _LONGEST_TEXT))
    if form := _FORMATS.get(str(schema.get("format"))):
        yield form.format(n=min(number, 28))
    plain = f"{name or 'text'} {number}".ljust(shortest, "x")
    yield plain[max(len(plain) - int(schema.get("maxLength", len(plain))), 0) :]
    if "pattern" in schema:
        for repeats in dict.fromkeys((max(shortest, 3), 1, 0)):
            yield text_matching(schema["pattern"], repeats, number)


def _sample_numbers(schema: Schema, number: int) -> Iterator[float]:
    step = schema.get("multipleOf", 1)
    keys = ("minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum")
    bounds = [schema[key] for key in keys if key in schema]
    yield number * step
    for bound in bounds:
        yield from ((math.ceil(bound / step) + more) * step for more in (number - 1, number, -1))
    yield sum(bounds) / max(len(bounds), 1)
