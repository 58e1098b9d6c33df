"""Reduces a schema to a list of variants, each of one JSON type, so that two can be compared."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations, product
from math import ceil, floor
from typing import TypeAlias

from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json, JsonObject, as_list, as_object, canonical, compact
from toolstudio.schema.resolver import common_choices, direct_parts, ref_pointer
from toolstudio.schema.shape import TYPES, flatten, type_of, types
from toolstudio.schema.validation import UncheckableSchema, Validator
from toolstudio.schema.walk import required_names, walk
from toolstudio.schema.work_limit import WorkLimit

# The pointers of the schemas that a value must all satisfy. An empty tuple allows any value.
Conjunction: TypeAlias = tuple[str, ...]
# A number, and whether it is itself excluded.
Bound: TypeAlias = tuple[Fraction, bool]

_ALL_VALUES: dict[str, list[Json]] = {"boolean": [True, False], "null": [None]}
_ANNOTATIONS = {"title", "description", "default", "examples", "deprecated", "$comment"}
_MOST_VARIANTS = 200
# A small schema may still list many values, such as the integers in a range.
_STEPS_PER_CHECK, _FREE_CHARACTERS = 4, 2_000
_LONGEST_LISTED_RANGE = 100
# These groups of keywords are not interpreted. They are only compared as text.
_OPAQUE = (
    ("not",),
    ("if", "then", "else"),
    ("contains", "minContains", "maxContains"),
    ("dependentRequired", "dependentSchemas", "dependencies"),
    ("propertyNames",),
)
_DEPEND_ON_THEIR_SIBLINGS = ("patternProperties", "unevaluatedProperties", "unevaluatedItems")


class NormalizedSchema:
    """A valid input or output schema. Methods raise `UncheckableSchema` if it is too complex."""

    def __init__(self, root: JsonObject) -> None:
        self.root = root
        self._validator = Validator(root)
        self._limit = WorkLimit()
        self._limit.allow_for(len(compact(root)) + _FREE_CHARACTERS)
        self._types_at: dict[str, set[str]] = {}
        self._variants: dict[Conjunction, list[Variant]] = {}

    def at(self, pointer: str) -> Json:
        return pointers.find(self.root, pointer)

    def skip_refs(self, conjunction: Conjunction) -> Conjunction:
        """Replaces each bare `$ref` with its target, so that a shared type is compared once."""
        schemas = (as_object(self.at(pointer)) for pointer in conjunction)
        targets = (ref_pointer(s) if s.keys() - _ANNOTATIONS == {"$ref"} else None for s in schemas)
        return tuple(target or own for target, own in zip(targets, conjunction, strict=True))

    def refused(self, values: list[Json], conjunction: Conjunction) -> Iterator[Json]:
        """Yields the values that do not fit. Those that the schema lists need no check."""
        variants = self.variants(conjunction)
        plain = (variant.values or () for variant in variants if variant.is_plain)
        listed = {canonical(value) for each in plain for value in each}
        unlisted = (value for value in values if canonical(value) not in listed)
        return (value for value in unlisted if not self.accepts(value, conjunction))

    def spend(self, steps: float) -> None:
        self._limit.spend(steps)

    def accepts(self, value: Json, conjunction: Conjunction) -> bool:
        self.spend(_STEPS_PER_CHECK)
        return all(self._validator.accepts(value, self.at(pointer)) for pointer in conjunction)

    def variants(self, conjunction: Conjunction) -> list["Variant"]:
        if conjunction not in self._variants:
            self._variants[conjunction] = [
                Variant(self, name, parts)
                for parts in self._alternatives(conjunction, ())
                for name in self._types(parts)
            ]
        return self._variants[conjunction]

    def _alternatives(self, pending: Conjunction, done: Conjunction) -> list[Conjunction]:
        """Returns one conjunction for each way of choosing among the unions' branches."""
        if not pending:
            return [done]
        pointer, rest = pending[0], pending[1:]
        if self.at(pointer) is False:
            return []
        if pointer in done:
            return self._alternatives(rest, done)
        found: list[Conjunction] = []
        for chosen in product(*self._branches(pointer)):
            found += self._alternatives((*chosen, *rest), (*done, pointer))
            if len(found) > _MOST_VARIANTS or len(done) > _MOST_VARIANTS:
                raise UncheckableSchema
        return found

    def _branches(self, pointer: str) -> Iterator[list[str]]:
        schema = as_object(self.at(pointer))
        is_dynamic = not schema.keys().isdisjoint(("$dynamicRef", "$recursiveRef"))
        if is_dynamic or ("$ref" in schema and ref_pointer(schema) is None):
            raise UncheckableSchema
        yield from ([part] for part in direct_parts(schema, pointer))
        for keyword in ("anyOf", "oneOf"):
            if keyword in schema:
                yield [f"{pointer}/{keyword}/{index}" for index in range(len(schema[keyword]))]

    def _types(self, parts: Conjunction) -> list[str]:
        allowed = set(TYPES)
        for pointer in parts:
            if pointer not in self._types_at:
                self._types_at[pointer] = _possible_types(as_object(self.at(pointer)))
            allowed &= self._types_at[pointer]
        if "number" in allowed:
            allowed.discard("integer")
        return [name for name in TYPES if name in allowed]

    def fingerprint(self, value: JsonObject) -> str:
        """Returns the JSON text of a schema and of all that it refers to, without their prose."""
        texts, pending, seen = [], [value], set()
        while pending:
            for node in walk(schema := deepcopy(pending.pop())):
                for key in node.schema.keys() & {"title", "description"}:
                    del node.schema[key]
                if (target := ref_pointer(node.schema)) is not None and target not in seen:
                    seen.add(target)
                    pending.append(self.at(target))
            texts.append(compact(schema))
        return "\n".join(texts)

    def are_disjoint(self, branches: list[Json]) -> bool:
        """Whether no value can fit two of them, so that `oneOf` means the same as `anyOf`."""
        flat = [flatten(self.root, as_object(branch)) for branch in branches]
        self.spend(len(flat) * sum(len(compact(branch)) for branch in flat) / 100)
        return all(_is_disjoint_pair(*pair) for pair in combinations(flat, 2))


def _possible_types(schema: JsonObject) -> set[str]:
    possible = set(types(schema) or TYPES)
    if "number" in possible:
        possible.add("integer")
    if (values := _enum_values(schema)) is not None:
        listed = set(map(type_of, values))
        possible &= listed | {"integer"} if "number" in listed else listed
    return possible


def _enum_values(schema: JsonObject) -> list[Json] | None:
    return [schema["const"]] if "const" in schema else schema.get("enum")


def _is_disjoint_pair(first: JsonObject, second: JsonObject) -> bool:
    shared = _possible_types(first) & _possible_types(second)
    if _have_disjoint_enums(first, second) or not shared:
        return True
    tags = required_names(first) & required_names(second)
    fields = [as_object(schema.get("properties")) for schema in (first, second)]
    return shared == {"object"} and any(
        _have_disjoint_enums(*(as_object(own.get(tag)) for own in fields)) for tag in tags
    )


def _have_disjoint_enums(first: JsonObject, second: JsonObject) -> bool:
    ours, theirs = _enum_values(first), _enum_values(second)
    return ours is not None and theirs is not None and not common_choices(ours, theirs)


@dataclass(frozen=True)
class Variant:
    owner: NormalizedSchema
    type: str
    parts: Conjunction

    @cached_property
    def schemas(self) -> list[JsonObject]:
        return [as_object(self.owner.at(pointer)) for pointer in self.parts]

    def all(self, keyword: str) -> list[Json]:
        return [schema[keyword] for schema in self.schemas if keyword in schema]

    @property
    def is_plain(self) -> bool:
        """Whether its type and at most one `enum` say all that there is to say about it."""
        keywords = {key for schema in self.schemas for key in schema} - _ANNOTATIONS
        return keywords <= {"type", "enum", "$ref", "anyOf"} and len(self.all("enum")) <= 1

    @cached_property
    def values(self) -> list[Json] | None:
        """Returns every value that the variant accepts, or None if they cannot be listed."""
        listed = next((found for s in self.schemas if (found := _enum_values(s)) is not None), None)
        low, high = self.bound("minimum", 1), self.bound("maximum", -1)
        if listed is None and self.type == "integer" and low and high:
            is_short = high[0] - low[0] < _LONGEST_LISTED_RANGE
            listed = list(range(int(low[0]), int(high[0]) + 1)) if is_short else None
        if listed is None:
            listed = _ALL_VALUES.get(self.type)
        kinds = ("integer", "number") if self.type in ("integer", "number") else (self.type,)
        if listed is None:
            return None
        self.owner.spend(len(listed) / 10)
        fitting = [value for value in listed if type_of(value) in kinds]
        if self.is_plain and self.type != "integer":
            return fitting
        return [value for value in fitting if self.owner.accepts(value, self.parts)]

    def bound(self, keyword: str, inward: int) -> Bound | None:
        """Returns the tightest minimum if `inward` is 1, or the tightest maximum if it is -1."""
        exclusive, found = f"exclusive{keyword.title()}", []
        for schema in self.schemas:
            # In draft 4, the exclusive keyword is a flag on the other.
            if keyword in schema:
                found.append((Fraction(str(schema[keyword])), schema.get(exclusive) is True))
            if type(schema.get(exclusive)) in (int, float):
                found.append((Fraction(str(schema[exclusive])), True))
        if self.type == "integer":
            rounded = ceil if inward > 0 else floor
            found = [
                (Fraction(rounded(n) + inward * (out and n % 1 == 0)), False) for n, out in found
            ]
        return max(found, key=lambda bound: (bound[0] * inward, bound[1]), default=None)

    @property
    def field_names(self) -> list[str]:
        return list({name: None for fields in self.all("properties") for name in fields})

    @property
    def required(self) -> set[str]:
        return {name for schema in self.schemas for name in required_names(schema)}

    def field(self, name: str | None) -> Conjunction:
        """Returns the schemas that apply to a field. The name None means any undeclared field."""
        found = []
        for pointer, schema in zip(self.parts, self.schemas, strict=True):
            if name is not None and name in schema.get("properties", ()):
                found.append(pointers.child(f"{pointer}/properties", name))
            elif "additionalProperties" in schema and "patternProperties" not in schema:
                found.append(f"{pointer}/additionalProperties")
        return tuple(found)

    @property
    def tuple_length(self) -> int:
        return max(map(len, map(as_list, self.all("prefixItems") + self.all("items"))), default=0)

    def item(self, index: int) -> Conjunction:
        found = []
        for pointer, schema in zip(self.parts, self.schemas, strict=True):
            is_old_tuple = isinstance(schema.get("items"), list)
            first, rest = ("items", "additionalItems") if is_old_tuple else ("prefixItems", "items")
            if index < len(schema.get(first, ())):
                found.append(f"{pointer}/{first}/{index}")
            elif rest in schema:
                found.append(f"{pointer}/{rest}")
        return tuple(found)

    @cached_property
    def opaque(self) -> dict[str, str]:
        """Maps the text of each condition that is compared only as text to its keyword."""
        found: list[tuple[str, JsonObject]] = []
        for schema in self.schemas:
            groups = ({key: schema[key] for key in group if key in schema} for group in _OPAQUE)
            found += [(next(iter(group)), group) for group in groups if group]
            found += [(key, schema) for key in _DEPEND_ON_THEIR_SIBLINGS if key in schema]
            if "oneOf" in schema and not self.owner.are_disjoint(schema["oneOf"]):
                found.append(("oneOf", {"oneOf": schema["oneOf"]}))
        return {self.owner.fingerprint(group): keyword for keyword, group in found}
