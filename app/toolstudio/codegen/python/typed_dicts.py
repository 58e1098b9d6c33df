"""A tool's arguments and result as `TypedDict`s, which take any key and need no conversion."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias

from toolstudio.codegen.python import syntax
from toolstudio.schema import pointers
from toolstudio.schema.json_values import Json, JsonObject, as_list, as_object, as_text, compact
from toolstudio.schema.resolver import ref_pointer, ref_target
from toolstudio.schema.shape import flatten, types, union_keyword
from toolstudio.schema.validation import UncheckableSchema, Validator
from toolstudio.schema.walk import required_names

_SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
# Pydantic parses these from text, and lists them with the same `format`.
_PYDANTIC_FORMATS = {"date": "datetime.date", "date-time": "datetime.datetime", "uuid": "uuid.UUID"}
_FROM_TYPING = ("Any", "Literal", "NotRequired", "TypeAlias", "TypedDict")
_BESIDE_PYDANTIC = ("Annotated", "Field", "ToolAnnotations", "TypeAliasType")
# A field with one of these names would hide the type from the fields after it.
_SHADOWING = re.compile(r"str|int|float|bool|list|dict|[A-Z].*")
_SHALLOW = ("type", "enum", "const", "$ref", "description")
_LONGEST_REF_CHAIN = 40

# Wraps a field's annotation with what else its schema says.
WithField: TypeAlias = Callable[[str, JsonObject], str]


class TypesModule:
    """Collects type definitions."""

    def __init__(self, with_field: WithField | None = None) -> None:
        """With `with_field`, the types are for Pydantic, which reads them when the program runs."""
        self.blocks: list[str] = []
        self.with_field, self._for_pydantic = with_field, with_field is not None
        # The name of each shared type that refers to no other, by its pointer and its JSON.
        self.shared: dict[tuple[str, str], str] = {}
        self._modules: set[str] = set()
        self._taken = {
            *_FROM_TYPING,
            "Arguments",
            "Result",
            "None",
            "True",
            "False",
            *_BESIDE_PYDANTIC,
        }
        self._repeats: Counter[str] = Counter()
        self._imports: set[str] = set()

    def annotator(self, root: JsonObject) -> Callable[[JsonObject, str], str]:
        """Returns a function that annotates a part of `root` and defines the types it needs."""
        return _TypeWriter(self, root, fills_defaults=False).annotation

    def alias(self, name: str, annotation: str) -> None:
        # Pydantic evaluates annotations, where a plain string could not be joined with `|`.
        if self._for_pydantic:
            self.add(f'{name} = TypeAliasType("{name}", {syntax.literal(annotation)})')
        else:
            self.add(f"{name}: {self.typing('TypeAlias')} = {syntax.literal(annotation)}")

    @property
    def imports(self) -> str:
        # Pydantic needs the `TypedDict` of `typing_extensions` before Python 3.12.
        names = self._imports - {"TypedDict"} if self._for_pydantic else self._imports
        modules = "".join(f"import {module}\n" for module in sorted(self._modules))
        return f"{modules}from typing import {', '.join(sorted(names))}"

    def define(self, name: str, schema: JsonObject, fills_defaults: bool) -> None:
        _TypeWriter(self, schema, fills_defaults).define(name, schema, "")

    def add(self, block: str) -> None:
        self.blocks.append(block)

    def typing(self, name: str) -> str:
        self._imports.add(name)
        return name

    def text_type(self, schema: JsonObject) -> str:
        if not (self._for_pydantic and (name := parsed_type(schema))):
            return "str"
        self._modules.add(name.partition(".")[0])
        return name

    def reserve(self, name_hint: str) -> str:
        name = base = syntax.class_name(name_hint)
        while name in self._taken:
            self._repeats[base] += 1
            name = f"{base}_{self._repeats[base] + 1}"
        self._taken.add(name)
        return name

    def text(self) -> str:
        gap = "\n\n\n" if self.blocks[0].startswith("class ") else "\n\n"
        return f"from __future__ import annotations\n\n{self.imports}{gap}" + "\n\n\n".join(
            self.blocks
        )


class _TypeWriter:
    def __init__(self, module: TypesModule, root: JsonObject, fills_defaults: bool) -> None:
        self._module = module
        self._root = root
        self._validator = Validator(root) if fills_defaults else None
        self._names: dict[str, str] = {}
        # The `$ref`s being written out that have not yet passed through an object.
        self._open: list[str] = []
        self._depth = 0

    def define(self, name: str, schema: JsonObject, pointer: str) -> None:
        self._names[pointer] = name
        if _is_record(schema):
            self._define_record(name, schema)
            return
        self._open.append(pointer)
        annotation = self.annotation(schema, f"{name} Value")
        self._open.pop()
        self._module.alias(name, annotation)

    def _define_record(self, name: str, schema: JsonObject) -> None:
        outer, self._open = self._open, []
        fields, required = self._collect_fields(schema)
        annotations = {
            key: self._field_annotation(key, fields[key], key in required) for key in fields
        }
        self._open = outer
        base = self._module.typing("TypedDict")
        if all(syntax.is_attribute(key) and not _SHADOWING.fullmatch(key) for key in fields):
            body = [
                line for key in fields for line in _field_lines(key, annotations[key], fields[key])
            ]
            self._module.add("\n".join([f"class {name}({base}):", *(body or ["    pass"])]))
        else:
            pairs = [
                f"        {syntax.literal(k)}: {syntax.literal(v)}," for k, v in annotations.items()
            ]
            opening = [f"{name} = {base}(", f'    "{name}",', "    {"]
            self._module.add("\n".join([*opening, *pairs, "    },", ")"]))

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

    def _field_annotation(self, key: str, field: Json, is_required: bool) -> str:
        annotation = self.annotation(as_object(field), key)
        if with_field := self._module.with_field:
            # No `$ref` is followed, or a shared type's text would be repeated at each use.
            annotation = with_field(annotation, flatten({}, as_object(field)))
        if is_required or self._has_valid_default(as_object(field)):
            return annotation
        return f"{self._module.typing('NotRequired')}[{annotation}]"

    def _has_valid_default(self, field: JsonObject) -> bool:
        with suppress(UncheckableSchema):
            if self._validator and "default" in field:
                return self._validator.accepts(field["default"], field)
        return False

    def annotation(self, schema: JsonObject, name_hint: str) -> str:
        if "$ref" in schema:
            return self._ref_annotation(schema)
        choices = [schema["const"]] if "const" in schema else as_list(schema.get("enum"))
        if choices and all(isinstance(choice, str | int | None) for choice in choices):
            return f"{self._module.typing('Literal')}[{', '.join(map(syntax.literal, choices))}]"
        if declared := types(schema) or ["object"] * ("properties" in schema):
            return _union([self._type_annotation(name, schema, name_hint) for name in declared])
        variants = schema.get(union_keyword(schema) or "", [])
        if len(as_list(schema.get("allOf"))) == 1:
            variants = schema["allOf"]
        written = [self.annotation(as_object(variant), name_hint) for variant in variants]
        return _union(written) or self._module.typing("Any")

    def _type_annotation(self, name: str, schema: JsonObject, name_hint: str) -> str:
        if name == "array":
            items = {} if "prefixItems" in schema else as_object(schema.get("items"))
            return f"list[{self.annotation(items, f'{name_hint} Item')}]"
        if name != "object":
            return self._module.text_type(schema) if name == "string" else _SCALARS[name]
        if schema.get("properties"):
            record = self._module.reserve(name_hint)
            self._define_record(record, schema)
            return record
        values = {} if "patternProperties" in schema else schema.get("additionalProperties")
        return f"dict[str, {self.annotation(as_object(values), f'{name_hint} Value')}]"

    def _ref_annotation(self, schema: JsonObject) -> str:
        pointer = ref_pointer(schema)
        if pointer is None or pointer in self._open or self._depth == _LONGEST_REF_CHAIN:
            return self._module.typing("Any")
        if pointer not in self._names:
            self._define_shared(pointer, as_object(ref_target(self._root, schema)))
        return self._names[pointer]

    def _define_shared(self, pointer: str, schema: JsonObject) -> None:
        """Many tools carry a copy of the same type, which the module needs only once."""
        text = compact(schema)
        if name := self._module.shared.get((pointer, text)):
            self._names[pointer] = name
            return
        self._depth += 1
        self.define(name := self._module.reserve(pointers.last_key(pointer)), schema, pointer)
        self._depth -= 1
        # The same `$ref` may mean something else in another tool.
        if self._validator is None and '"$ref"' not in text:
            self._module.shared[pointer, text] = name


def parsed_type(schema: JsonObject) -> str | None:
    """Returns the type for a text's `format`, unless other rules need the text to stay text."""
    stays_text = not schema.keys().isdisjoint(("pattern", "minLength", "maxLength", "enum"))
    return None if stays_text else _PYDANTIC_FORMATS.get(as_text(schema.get("format")))


def _is_record(schema: JsonObject) -> bool:
    has_known_keys = schema.get("properties") or schema.get("additionalProperties") is False
    is_map = "patternProperties" in schema and not schema.get("properties")
    return types(schema) in (["object"], []) and bool(has_known_keys) and not is_map


def _field_lines(key: str, annotation: str, field: Json) -> list[str]:
    about = as_text(as_object(field).get("description")).strip()
    return [f"    {key}: {annotation}", *([syntax.docstring([about], 4)] if about else [])]


def _union(annotations: list[str]) -> str:
    return " | ".join(dict.fromkeys(annotations))


def types_module(definition: JsonObject, fills_defaults: bool = True) -> str:
    module = TypesModule()
    module.define("Arguments", definition["inputSchema"], fills_defaults)
    module.define(
        "Result", definition.get("outputSchema", {"type": "string"}), fills_defaults=False
    )
    return module.text()
