"""A tool's arguments and result as `TypedDict`s, which take any key and need no conversion."""

import re
from collections.abc import Callable
from typing import TypeAlias

from toolstudio.codegen.python import syntax
from toolstudio.codegen.type_model import (
    AliasDefinition,
    AnyType,
    ListType,
    LiteralType,
    MapType,
    NamedType,
    RecordDefinition,
    RecordField,
    ScalarType,
    TypeModel,
    UnionType,
    ValueType,
)
from toolstudio.schema.json_values import JsonObject, as_text
from toolstudio.schema.shape import flatten

_SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
# Pydantic parses these from text, and lists them with the same `format`.
_PYDANTIC_FORMATS = {"date": "datetime.date", "date-time": "datetime.datetime", "uuid": "uuid.UUID"}
_FROM_TYPING = ("Any", "Literal", "NotRequired", "TypeAlias", "TypedDict")
_BESIDE_PYDANTIC = ("Annotated", "Field", "ToolAnnotations", "TypeAliasType")
_RESERVED = (*_FROM_TYPING, *_BESIDE_PYDANTIC, "None", "True", "False")
# A field with one of these names would hide the type from the fields after it.
_SHADOWING = re.compile(r"str|int|float|bool|list|dict|[A-Z].*")

# Wraps a field's annotation with what else its schema says.
WithField: TypeAlias = Callable[[str, JsonObject], str]


class TypesModule:
    """Writes the definitions of a type model as Python."""

    def __init__(self, with_field: WithField | None = None) -> None:
        """With `with_field`, the types are for Pydantic, which reads them when the program runs."""
        self.blocks: list[str] = []
        self._model = TypeModel(_RESERVED)
        self._with_field, self._for_pydantic = with_field, with_field is not None
        self._modules: set[str] = set()
        self._imports: set[str] = set()

    def define_tool(self, definition: JsonObject, fills_defaults: bool) -> None:
        self._model.define_tool(definition, fills_defaults)
        self._write_new_definitions()

    def annotator(self, root: JsonObject) -> Callable[[JsonObject, str], str]:
        """Returns a function that annotates a part of `root` and defines the types it needs."""
        type_of = self._model.reader(root)

        def annotate(schema: JsonObject, name_hint: str) -> str:
            found = type_of(schema, name_hint)
            self._write_new_definitions()
            return self._annotation(found)

        return annotate

    @property
    def imports(self) -> str:
        # Pydantic needs the `TypedDict` of `typing_extensions` before Python 3.12.
        names = self._imports - {"TypedDict"} if self._for_pydantic else self._imports
        modules = "".join(f"import {module}\n" for module in sorted(self._modules))
        return f"{modules}from typing import {', '.join(sorted(names))}"

    def typing(self, name: str) -> str:
        self._imports.add(name)
        return name

    def text(self) -> str:
        gap = "\n\n\n" if self.blocks[0].startswith("class ") else "\n\n"
        return f"from __future__ import annotations\n\n{self.imports}{gap}" + "\n\n\n".join(
            self.blocks
        )

    def _write_new_definitions(self) -> None:
        self.blocks += [
            self._alias(each) if isinstance(each, AliasDefinition) else self._record(each)
            for each in self._model.definitions[len(self.blocks) :]
        ]

    def _alias(self, alias: AliasDefinition) -> str:
        name, annotation = alias.name, syntax.literal(self._annotation(alias.type))
        # Pydantic evaluates annotations, where a plain string could not be joined with `|`.
        if self._for_pydantic:
            return f'{name} = TypeAliasType("{name}", {annotation})'
        return f"{name}: {self.typing('TypeAlias')} = {annotation}"

    def _record(self, record: RecordDefinition) -> str:
        name, base = record.name, self.typing("TypedDict")
        annotations = {field.key: self._field_annotation(field) for field in record.fields}
        if all(syntax.is_attribute(key) and not _SHADOWING.fullmatch(key) for key in annotations):
            body = [line for f in record.fields for line in _field_lines(f, annotations[f.key])]
            return "\n".join([f"class {name}({base}):", *(body or ["    pass"])])
        pairs = [
            f"        {syntax.literal(k)}: {syntax.literal(v)}," for k, v in annotations.items()
        ]
        return "\n".join([f"{name} = {base}(", f'    "{name}",', "    {", *pairs, "    },", ")"])

    def _field_annotation(self, field: RecordField) -> str:
        annotation = self._annotation(field.type)
        if self._with_field:
            # No `$ref` is followed, or a shared type's text would be repeated at each use.
            annotation = self._with_field(annotation, flatten({}, field.schema))
        if field.is_always_present:
            return annotation
        return f"{self.typing('NotRequired')}[{annotation}]"

    def _annotation(self, value_type: ValueType) -> str:
        match value_type:
            case AnyType():
                return self.typing("Any")
            case ScalarType(name, schema):
                return self._text_annotation(schema) if name == "string" else _SCALARS[name]
            case LiteralType(choices):
                return f"{self.typing('Literal')}[{', '.join(map(syntax.literal, choices))}]"
            case ListType(UnionType([ScalarType(_, schema)]) as items) if self._with_field:
                return f"list[{self._with_field(self._annotation(items), schema)}]"
            case ListType(items):
                return f"list[{self._annotation(items)}]"
            case MapType(values):
                return f"dict[str, {self._annotation(values)}]"
            case UnionType(variants):
                return " | ".join(dict.fromkeys(map(self._annotation, variants)))
            case NamedType(name):
                return name

    def _text_annotation(self, schema: JsonObject) -> str:
        if not (self._for_pydantic and (name := parsed_type(schema))):
            return "str"
        self._modules.add(name.partition(".")[0])
        return name


def parsed_type(schema: JsonObject) -> str | None:
    """Returns the type for a text's `format`, unless other rules need the text to stay text."""
    stays_text = not schema.keys().isdisjoint(("pattern", "minLength", "maxLength", "enum"))
    return None if stays_text else _PYDANTIC_FORMATS.get(as_text(schema.get("format")))


def _field_lines(field: RecordField, annotation: str) -> list[str]:
    about = [syntax.docstring([field.description], 4)] if field.description else []
    return [f"    {field.key}: {annotation}", *about]


def types_module(definition: JsonObject, fills_defaults: bool = True) -> str:
    module = TypesModule()
    module.define_tool(definition, fills_defaults)
    return module.text()
