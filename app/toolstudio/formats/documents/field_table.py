"""The rows of a spec sheet's table: each field of a schema, by its path in a call or a result."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from toolstudio.i18n.message import Message, Translate
from toolstudio.schema.json_values import (
    Json,
    JsonObject,
    as_list,
    as_object,
    as_text,
    compact,
    unquoted,
)
from toolstudio.schema.resolver import all_parts
from toolstudio.schema.shape import KIND_LABELS, flatten, is_null, shape_of, types, union_keyword
from toolstudio.schema.walk import required_names

_RULES = (
    *("enum", "const", "default", "examples", "format", "pattern", "minimum", "maximum"),
    *("exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength"),
    *("minItems", "maxItems", "uniqueItems", "minProperties", "maxProperties"),
    *("dependentRequired", "contentEncoding", "contentMediaType", "readOnly", "writeOnly"),
)
_STRUCTURE = (
    *("properties", "required", "items", "prefixItems", "anyOf", "oneOf", "then", "else"),
    *("patternProperties", "additionalProperties", "dependentSchemas"),
)
_DEEPEST_KIND, _MOST_KINDS = 2, 12
_DEEPEST, _MOST_PARTS = 40, 200
# Shared types can repeat without end, so a table may be only so much longer than its schema.
_FREE_CHARACTERS, _MOST_GROWTH, _LEAST_ROW_SIZE = 200_000, 10, 40


class FieldRow(NamedTuple):
    path: str
    kind: str
    required: str
    description: str


class _Alternative(NamedTuple):
    """One branch of a union or of a condition, whose rules hold for only some values."""

    label: str
    parts: list[JsonObject]


class FieldTable:
    def __init__(self, root: JsonObject, translate: Translate) -> None:
        self._root, self._translate = root, translate
        # The path at which each shared type's fields were listed, by the type's structure.
        self._listed: dict[tuple[int, ...], str] = {}
        self._row_count = 0
        self._room = _FREE_CHARACTERS + _MOST_GROWTH * len(compact(root))

    def rows(self) -> Iterator[FieldRow]:
        yield from self._rows_below(self._root, "", 0)
        if self._room < 0:
            more = self._translate(Message("There are more fields than fit on this sheet."))
            yield FieldRow("…", "", "", more)

    def describe_options(self, schema: JsonObject) -> str:
        """Says how many of a union's branches must fit, if the table has rows for them."""
        flat = flatten(self._root, schema)
        options = _branches(flat)
        if len(options) < 2 or not any(_names_fields(self._parts(each)) for each in options):
            return ""
        exactly = Message("Exactly one of {count} options applies.", count=len(options))
        at_least = Message("At least one of {count} options applies.", count=len(options))
        return self._translate(exactly if union_keyword(flat) == "oneOf" else at_least)

    def _parts(self, schema: Json) -> list[JsonObject]:
        """Returns the schemas that all apply to one value, seen through "or null"."""
        parts = list(islice(all_parts(self._root, as_object(schema)), _MOST_PARTS))
        cores = [shape.core for part in parts if (shape := shape_of(part)).core_path]
        inner = (each for core in cores for each in all_parts(self._root, core))
        parts += islice(inner, _MOST_PARTS)
        self._room -= len(parts)
        return parts

    def _alternatives(self, parts: list[JsonObject], prefix: str = "") -> Iterator[_Alternative]:
        """Yields the branches of unions and conditions. Nested ones get numbers like 2.1."""
        for part in parts:
            for position, branch in enumerate(_branches(part), 1):
                if self._room < 0:
                    return
                number, own = f"{prefix}{position}", self._parts(branch)
                yield _Alternative(self._translate(Message("option {number}", number=number)), own)
                if prefix.count(".") < _DEEPEST_KIND:
                    yield from self._alternatives(own, f"{number}.")
            conditional = [part[key] for key in ("then", "else") if key in part]
            for branch in [*conditional, *as_object(part.get("dependentSchemas")).values()]:
                yield _Alternative(self._translate(Message("some cases")), self._parts(branch))

    def _rows_below(self, schema: JsonObject, path: str, depth: int) -> Iterator[FieldRow]:
        """Yields the rows of all that a value holds, and remembers where they were listed."""
        if depth > _DEEPEST or self._room < 0:
            return
        key, rows_before = self._structure(schema), self._row_count
        self._listed[key] = path or self._translate(Message("the top level"))
        yield from self._object_rows(self._parts(schema), path, depth)
        if self._row_count == rows_before:
            self._listed.pop(key, None)

    def _structure(self, schema: JsonObject) -> tuple[int, ...]:
        """Identifies what a value holds, whichever references lead to it."""
        parts = (part for part in self._parts(schema) if not shape_of(part).core_path)
        return tuple(
            id(part[key])
            for part in parts
            for key in _STRUCTURE
            if isinstance(part.get(key), dict | list)
        )

    def _object_rows(self, parts: list[JsonObject], path: str, depth: int) -> Iterator[FieldRow]:
        alternatives, always = list(self._alternatives(parts)), _required(parts)
        sometimes = defaultdict(list)
        for label, own in alternatives:
            for name in _required(own):
                sometimes[name].append(label)
        declared = _declared_fields(parts)
        of_alternatives = [_declared_fields(own) for _, own in alternatives]
        undeclared = (always | sometimes.keys()).difference(declared, *of_alternatives)
        for name in [*declared, *sorted(undeclared)]:
            required = "✓" if name in always else self._only_in(sometimes[name])
            yield from self._field_rows(declared.get(name), _join(path, name), required, "", depth)
        yield from self._member_rows(parts, path, depth)
        for (label, own), fields in zip(alternatives, of_alternatives, strict=True):
            demanded = _required(own)
            for name, field in fields.items():
                required = "✓" if name in always else self._only_in([label] * (name in demanded))
                yield from self._field_rows(field, _join(path, name), required, label, depth)
            yield from self._member_rows(own, path, depth)

    def _only_in(self, labels: list[str]) -> str:
        where = ", ".join(dict.fromkeys(labels))
        return where and self._translate(Message("in {cases}", cases=where))

    def _member_rows(self, parts: list[JsonObject], path: str, depth: int) -> Iterator[FieldRow]:
        """Yields the rows for the items of a list, and for the values of a map."""
        for part in parts:
            placed = as_list(part.get("prefixItems")) or as_list(part.get("items"))
            for index, item in enumerate(placed):
                yield from self._field_rows(item, f"{path}[{index}]", "", "", depth)
            if items := as_object(part.get("items")):
                if first := self._listed_at(items):
                    yield self._row(items, f"{path}[]", "", [self._refer_to(first)])
                else:
                    yield from self._rows_below(items, f"{path}[]", depth + 1)
            for pattern, values in as_object(part.get("patternProperties")).items():
                yield from self._field_rows(values, _join(path, f"/{pattern}/"), "", "", depth)
            if values := as_object(part.get("additionalProperties")):
                yield from self._field_rows(values, _join(path, "*"), "", "", depth)

    def _field_rows(
        self, field: Json, path: str, required: str, option: str, depth: int
    ) -> Iterator[FieldRow]:
        if field is False or self._room < 0:
            return
        schema, notes = as_object(field), [f"[{option}]"] if option else []
        flat = flatten(self._root, schema)
        if flat.get("deprecated") is True:
            notes.append(self._translate(Message("Deprecated.")))
        notes += [as_text(flat.get("description")), *self._rules(flat)]
        if first := self._listed_at(schema):
            yield self._row(schema, path, required, [*notes, self._refer_to(first)])
            return
        yield self._row(schema, path, required, [*notes, self.describe_options(schema)])
        yield from self._rows_below(schema, path, depth + 1)

    def _listed_at(self, schema: JsonObject) -> str | None:
        """Returns the path at which the same fields are listed already."""
        key = self._structure(schema)
        return self._listed.get(key) if key else None

    def _refer_to(self, path: str) -> str:
        return self._translate(Message("Has the same fields as {path}.", path=path))

    def _row(self, schema: JsonObject, path: str, required: str, notes: list[str]) -> FieldRow:
        row = FieldRow(path, self._kind(schema, 0), required, " ".join(filter(None, notes)))
        self._row_count += 1
        self._room -= max(sum(map(len, row)), _LEAST_ROW_SIZE)
        return row

    def _kind(self, schema: JsonObject, depth: int) -> str:
        """Returns a type in words, such as "List (Text) | null"."""
        flat = flatten(self._root, schema)
        kind = shape_of(flat).kind
        if kind == "any" and _names_fields(self._parts(schema)):
            kind = "object"
        names = [name for name in types(flat) or [kind] if name != "null"]
        kinds = [self._translate(KIND_LABELS.get(name, KIND_LABELS["any"])) for name in names]
        if kind == "union" and depth < _DEEPEST_KIND:
            variants = as_list(flat.get(union_keyword(flat) or ""))[:_MOST_KINDS]
            kinds = [self._kind(as_object(it), depth + 1) for it in variants if not is_null(it)]
        elif kind == "array" and depth < _DEEPEST_KIND and (items := as_object(flat.get("items"))):
            kinds = [f"{kinds[0]} ({self._kind(items, depth + 1)})"]
        is_nullable = shape_of(schema).nullable or "null" in types(flat)
        return " | ".join(dict.fromkeys(kinds + ["null"] * is_nullable))

    def _rules(self, flat: JsonObject) -> list[str]:
        """Returns a field's own rules, then those of its parts, its items and its alternatives."""
        inner = [*as_list(flat.get("allOf")), flat.get("items")]
        inner += as_list(flat.get(union_keyword(flat) or ""))
        schemas = [flat, *(flatten(self._root, as_object(each)) for each in inner[:_MOST_PARTS])]
        return [f"({key}: {unquoted(it[key])})" for it in schemas for key in _RULES if key in it]


def _branches(schema: JsonObject) -> list[Json]:
    """Returns the branches of a union. "This or null" is not counted as one."""
    if shape_of(schema).core_path:
        return []
    return [each for each in as_list(schema.get(union_keyword(schema) or "")) if not is_null(each)]


def _required(parts: list[JsonObject]) -> set[str]:
    return {name for part in parts for name in required_names(part)}


def _names_fields(parts: list[JsonObject]) -> bool:
    return any(part.get("properties") or part.get("required") for part in parts)


def _declared_fields(parts: list[JsonObject]) -> dict[str, Json]:
    """Where several parts declare a field, their keywords are joined and the nearest part wins."""
    fields: dict[str, Json] = {}
    for part in parts:
        for name, field in as_object(part.get("properties")).items():
            fields[name] = as_object(field) | as_object(fields[name]) if name in fields else field
    return fields


def _join(path: str, name: str) -> str:
    return f"{path}.{name}" if path else name
