"""The types that a schema describes, in no particular language. Each generator writes them out."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

from toolstudio.codegen.names import class_name
from toolstudio.schema import pointers
from toolstudio.schema.json_values import JsonObject, as_list, as_object, as_text, compact
from toolstudio.schema.resolver import ref_pointer, ref_target
from toolstudio.schema.shape import flatten, types, union_keyword
from toolstudio.schema.validation import UncheckableSchema, Validator
from toolstudio.schema.walk import required_names

_SHALLOW = ("type", "enum", "const", "$ref", "description")
_LONGEST_REF_CHAIN = 40


@dataclass(frozen=True)
class AnyType:
    """The schema allows anything, or says nothing that a type could hold."""


@dataclass(frozen=True)
class ScalarType:
    # As JSON Schema names it.
    name: str
    schema: JsonObject


@dataclass(frozen=True)
class LiteralType:
    choices: list[str | int | bool | None]


@dataclass(frozen=True)
class ListType:
    items: "ValueType"


@dataclass(frozen=True)
class MapType:
    values: "ValueType"


@dataclass(frozen=True)
class UnionType:
    variants: "list[ValueType]"


@dataclass(frozen=True)
class NamedType:
    """Refers to one of the model's definitions."""

    name: str


ValueType: TypeAlias = (
    AnyType | ScalarType | LiteralType | ListType | MapType | UnionType | NamedType
)


@dataclass(frozen=True)
class RecordField:
    key: str
    type: ValueType
    is_always_present: bool
    schema: JsonObject

    @property
    def description(self) -> str:
        return as_text(self.schema.get("description")).strip()


@dataclass(frozen=True)
class RecordDefinition:
    name: str
    fields: list[RecordField]


@dataclass(frozen=True)
class AliasDefinition:
    name: str
    type: ValueType


TypeDefinition: TypeAlias = RecordDefinition | AliasDefinition


class TypeModel:
    """Collects the named types of one module. Each comes after the types that it contains."""

    def __init__(self, reserved: Iterable[str]) -> None:
        """`reserved` has the names that the language needs for itself."""
        self.definitions: list[TypeDefinition] = []
        # The name of each shared type that refers to no other, by its pointer and its JSON.
        self.shared: dict[tuple[str, str], str] = {}
        self._taken = {"Arguments", "Result", *reserved}
        self._repeats: Counter[str] = Counter()

    def define_tool(self, definition: JsonObject, fills_defaults: bool) -> None:
        """Defines `Arguments` and `Result`. A tool with no output schema answers in text."""
        arguments = definition["inputSchema"]
        result = definition.get("outputSchema", {"type": "string"})
        _TypeReader(self, arguments, fills_defaults).define("Arguments", arguments, "")
        _TypeReader(self, result, fills_defaults=False).define("Result", result, "")

    def reader(self, root: JsonObject) -> Callable[[JsonObject, str], ValueType]:
        """Returns a function that gives the type of a part of `root`, and defines what it needs."""
        return _TypeReader(self, root, fills_defaults=False).type_of

    def reserve(self, name_hint: str) -> str:
        name = base = class_name(name_hint)
        while name in self._taken:
            self._repeats[base] += 1
            name = f"{base}_{self._repeats[base] + 1}"
        self._taken.add(name)
        return name


class _TypeReader:
    def __init__(self, model: TypeModel, root: JsonObject, fills_defaults: bool) -> None:
        self._model = model
        self._root = root
        self._validator = Validator(root) if fills_defaults else None
        self._names: dict[str, str] = {}
        # The `$ref`s being read that have not yet passed through an object.
        self._open: list[str] = []
        self._depth = 0

    def define(self, name: str, schema: JsonObject, pointer: str) -> None:
        self._names[pointer] = name
        if _is_record(schema):
            self._define_record(name, schema)
            return
        self._open.append(pointer)
        aliased = self.type_of(schema, f"{name} Value")
        self._open.pop()
        self._model.definitions.append(AliasDefinition(name, aliased))

    def _define_record(self, name: str, schema: JsonObject) -> None:
        outer, self._open = self._open, []
        declared, required = self._collect_fields(schema)
        fields = [self._field(key, as_object(declared[key]), key in required) for key in declared]
        self._open = outer
        self._model.definitions.append(RecordDefinition(name, fields))

    def _collect_fields(self, schema: JsonObject) -> tuple[JsonObject, set[str]]:
        fields, required = dict(as_object(schema.get("properties"))), required_names(schema)
        for part in as_list(schema.get("allOf")):
            flat = flatten(self._root, as_object(part))
            required |= required_names(flat)
            for key, field in as_object(flat.get("properties")).items():
                # Only the type is kept, because expanding the whole field could recurse without
                # end.
                fields.setdefault(key, {k: v for k, v in as_object(field).items() if k in _SHALLOW})
        return fields, required

    def _field(self, key: str, schema: JsonObject, is_required: bool) -> RecordField:
        field_type = self.type_of(schema, key)
        return RecordField(key, field_type, is_required or self._has_valid_default(schema), schema)

    def _has_valid_default(self, field: JsonObject) -> bool:
        with suppress(UncheckableSchema):
            if self._validator and "default" in field:
                return self._validator.accepts(field["default"], field)
        return False

    def type_of(self, schema: JsonObject, name_hint: str) -> ValueType:
        if "$ref" in schema:
            return self._ref_type(schema)
        choices = [schema["const"]] if "const" in schema else as_list(schema.get("enum"))
        if choices and all(isinstance(choice, str | int | None) for choice in choices):
            return LiteralType(choices)
        if declared := types(schema) or ["object"] * ("properties" in schema):
            return UnionType([self._declared_type(name, schema, name_hint) for name in declared])
        variants = schema.get(union_keyword(schema) or "", [])
        if len(as_list(schema.get("allOf"))) == 1:
            variants = schema["allOf"]
        found = [self.type_of(as_object(variant), name_hint) for variant in variants]
        return UnionType(found) if found else AnyType()

    def _declared_type(self, name: str, schema: JsonObject, name_hint: str) -> ValueType:
        if name == "array":
            items = {} if "prefixItems" in schema else as_object(schema.get("items"))
            return ListType(self.type_of(items, f"{name_hint} Item"))
        if name != "object":
            return ScalarType(name, schema)
        if schema.get("properties"):
            record = self._model.reserve(name_hint)
            self._define_record(record, schema)
            return NamedType(record)
        values = {} if "patternProperties" in schema else schema.get("additionalProperties")
        return MapType(self.type_of(as_object(values), f"{name_hint} Value"))

    def _ref_type(self, schema: JsonObject) -> ValueType:
        pointer = ref_pointer(schema)
        if pointer is None or pointer in self._open or self._depth == _LONGEST_REF_CHAIN:
            return AnyType()
        if pointer not in self._names:
            self._define_shared(pointer, as_object(ref_target(self._root, schema)))
        return NamedType(self._names[pointer])

    def _define_shared(self, pointer: str, schema: JsonObject) -> None:
        """Many tools carry a copy of the same type, which the module needs only once."""
        text = compact(schema)
        if name := self._model.shared.get((pointer, text)):
            self._names[pointer] = name
            return
        self._depth += 1
        self.define(name := self._model.reserve(pointers.last_key(pointer)), schema, pointer)
        self._depth -= 1
        # The same `$ref` may mean something else in another tool.
        if self._validator is None and '"$ref"' not in text:
            self._model.shared[pointer, text] = name


def _is_record(schema: JsonObject) -> bool:
    has_known_keys = schema.get("properties") or schema.get("additionalProperties") is False
    is_map = "patternProperties" in schema and not schema.get("properties")
    return types(schema) in (["object"], []) and bool(has_known_keys) and not is_map
