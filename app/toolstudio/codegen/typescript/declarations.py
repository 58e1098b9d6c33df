"""A tool's arguments, result and listed errors, as TypeScript declarations."""

from toolstudio.codegen.names import class_names
from toolstudio.codegen.type_model import (
    AliasDefinition,
    AnyType,
    ListType,
    LiteralType,
    MapType,
    NamedType,
    RecordField,
    ScalarType,
    TypeDefinition,
    TypeModel,
    UnionType,
    ValueType,
)
from toolstudio.codegen.typescript import syntax
from toolstudio.runtime.notes import ErrorCase
from toolstudio.schema.json_values import JsonObject

# The global types that the declarations use, which no declaration may hide.
_RESERVED = ("Array", "Record")


def tool_types(definition: JsonObject, fills_defaults: bool) -> list[TypeDefinition]:
    model = TypeModel(_RESERVED)
    model.define_tool(definition, fills_defaults)
    return model.definitions


def types_module(definitions: list[TypeDefinition]) -> str:
    return "\n\n".join(map(_declaration, definitions)) + "\n"


def errors_module(cases: dict[str, ErrorCase]) -> str:
    classes = [
        f"{syntax.comment([cases[code].wrong or name])}\n"
        f"export class {name} extends DesignedError {{\n"
        f"  override readonly code = {syntax.literal(code)};\n}}\n"
        for code, name in class_names(cases).items()
    ]
    return "\n".join(['import { DesignedError } from "../replies.js";\n', *classes])


def _declaration(definition: TypeDefinition) -> str:
    """A record is a `type`, because an `interface` cannot be passed as a plain JSON object."""
    if isinstance(definition, AliasDefinition):
        written = _annotation(definition.type)
    elif definition.fields:
        written = "\n".join(["{", *map(_field, definition.fields), "}"])
    else:
        written = "Record<string, never>"
    return f"export type {definition.name} = {written};"


def _field(field: RecordField) -> str:
    about = f"{syntax.comment([field.description], 2)}\n" if field.description else ""
    mark = "" if field.is_always_present else "?"
    return f"{about}  {syntax.property_name(field.key)}{mark}: {_annotation(field.type)};"


def _annotation(value_type: ValueType) -> str:
    match value_type:
        case AnyType():
            return "unknown"
        case ScalarType(name):
            return "number" if name == "integer" else name
        case LiteralType(choices):
            return " | ".join(map(syntax.literal, choices))
        case ListType(items):
            written = _annotation(items)
            return f"{written}[]" if written.isidentifier() else f"Array<{written}>"
        case MapType(values):
            return f"{{ [key: string]: {_annotation(values)} }}"
        case UnionType(variants):
            return " | ".join(dict.fromkeys(map(_annotation, variants)))
        case NamedType(name):
            return name
