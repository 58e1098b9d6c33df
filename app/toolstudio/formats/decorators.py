"""One file of typed functions, for a project that uses FastMCP's or `MCPServer`'s decorator."""

from contextlib import suppress
from hashlib import sha256
from typing import Any, cast

from toolstudio.clients.client import Dialect
from toolstudio.codegen.files import File
from toolstudio.codegen.names import module_name
from toolstudio.codegen.python import syntax
from toolstudio.codegen.python.typed_dicts import TypesModule, parsed_type
from toolstudio.codegen.served_design import project_name
from toolstudio.design import naming
from toolstudio.design.naming import unused_name
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.design.validity import HINTS, require_valid
from toolstudio.formats import decorated_primitives, vendor_schema
from toolstudio.formats.conversion import LEFT_OUT, NO_PLACE, Exported
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.schema.json_values import Json, JsonObject, as_object
from toolstudio.schema.shape import flatten, shape_of
from toolstudio.schema.walk import required_names, walk

_BOUNDS = {"minimum": "ge", "maximum": "le", "exclusiveMinimum": "gt", "exclusiveMaximum": "lt"}
_CONSTRAINTS = {
    "integer": _BOUNDS | {"multipleOf": "multiple_of"},
    "number": _BOUNDS,
    "string": {"minLength": "min_length", "maxLength": "max_length", "pattern": "pattern"},
    "array": {"minItems": "min_length", "maxItems": "max_length"},
}
_EXPRESSED_BY_TYPES = {
    *("type", "properties", "required", "items", "enum", "const", "anyOf", "oneOf", "$ref"),
    *("$defs", "definitions", "title", "additionalProperties"),
}
_SUPPORTED_KEYS = (
    "name",
    "title",
    "description",
    "inputSchema",
    "outputSchema",
    "annotations",
    "_meta",
)
_SCALARS = ("string", "integer", "number")
_PYDANTIC_TYPES = {"integer": "int", "number": "float", "string": "str", "array": "list"}
_RESERVED_NAMES = (
    "mcp",
    "datetime",
    "uuid",
    "str",
    "int",
    "float",
    "bool",
    "list",
    "dict",
    "schema",
    "json",
    "copy",
    "validate",
)
_GENERAL_NOTICES = (
    Message(
        "The framework derives the schemas from the signatures, so they are not word for word."
    ),
    Message("It takes “3” for 3, and `MCPServer` ignores unknown arguments."),
    Message(
        "Listed errors, examples, the convention's helpers and authorisation are not included."
    ),
)
_HEADER = '''"""Designed in Tool Studio. Put your own FastMCP or MCPServer in place of `mcp`."""

from __future__ import annotations

{typing}

from mcp.server import MCPServer
from mcp_types import ToolAnnotations
from pydantic import Field
from typing_extensions import TypeAliasType, TypedDict

mcp = MCPServer({name}, instructions={instructions})'''


def write(design: Design) -> Exported:
    require_valid(design)
    notices, module = Notices(), TypesModule(_with_field)
    for message in _GENERAL_NOTICES:
        notices.add(message)
    for name in ("Annotated", "Any"):
        module.typing(name)
    functions = [_write_function(tool, module, notices) for tool in design.tools]
    functions += decorated_primitives.write_functions(design, notices)
    opening = _HEADER.format(
        typing=module.imports,
        name=syntax.literal(design.settings.server_name or project_name(design)),
        instructions=syntax.literal(design.settings.instructions or None),
    )
    blocks = [opening, *module.blocks, *functions, 'if __name__ == "__main__":\n    mcp.run()\n']
    source = "\n\n\n".join(blocks)
    return Exported([File("tools.py", f"{_checksum_line(source)}\n{source}")], notices.messages())


def is_unedited(text: str) -> bool:
    """Whether a file is exactly as it was exported, so that replacing it loses nothing."""
    first_line, _, source = text.partition("\n")
    return first_line == _checksum_line(source)


def _checksum_line(source: str) -> str:
    digest = sha256(source.encode()).hexdigest()[:12]
    return f"# Once you edit this file, exporting again will not replace it. Checksum: {digest}"


def _write_function(tool: Tool, module: TypesModule, notices: Notices) -> str:
    definition = tool.definition
    for key in sorted(definition.keys() - {*_SUPPORTED_KEYS}):
        notices.add(NO_PLACE.with_values({"key": key}), tool.name)
    hints = {
        k: v for k, v in as_object(definition.get("annotations")).items() if k in (*HINTS, "title")
    }
    options = {
        "name": syntax.literal(tool.name),
        **{
            key: syntax.literal(definition[key])
            for key in ("title", "description")
            if key in definition
        },
        **({"annotations": f"ToolAnnotations.model_validate({hints!r})"} if hints else {}),
        **({"meta": repr(definition["_meta"])} if "_meta" in definition else {}),
    }
    parameters = _write_parameters(tool, module, notices)
    name = module_name(tool.name)
    lines = [
        "@mcp.tool(",
        *(f"    {key}={value}," for key, value in options.items()),
        ")",
        f"async def {name}{'_tool' * (name in _RESERVED_NAMES)}(",
        *(["    *,"] if parameters else []),
        *(f"    {parameter}," for parameter in parameters),
        f") -> {_return_annotation(tool, module, notices)}:",
        "    raise NotImplementedError",
    ]
    return "\n".join(lines)


def _return_annotation(tool: Tool, module: TypesModule, notices: Notices) -> str:
    schema = as_object(tool.definition.get("outputSchema"))
    if not schema:
        return "Any"
    _report_lost_keywords(schema, notices, f"{tool.name} (output)")
    return module.annotator(schema)(schema, f"{tool.name} Result")


def _write_parameters(tool: Tool, module: TypesModule, notices: Notices) -> list[str]:
    root = vendor_schema.adapt_schema(tool.definition["inputSchema"], Dialect(), notices, tool.name)
    flat, annotate = flatten(root, root), module.annotator(root)
    fields = as_object(flat.get("properties"))
    parameters, taken = [], {*fields, *_RESERVED_NAMES}
    required = required_names(flat)
    for name, field in vendor_schema.flat_fields(root).items():
        declared, identifier = fields[name], name
        if (
            not syntax.is_attribute(name)
            or name.startswith(("_", "model_"))
            or name in _RESERVED_NAMES
        ):
            words = "_".join(naming.ascii_words(name)).lower()
            taken.add(identifier := unused_name(f"the_{words or 'field'}", taken))
        annotation, default = annotate(as_object(declared), f"{tool.name} {name}"), ""
        if name not in required:
            default = f" = {_python_literal(field.get('default'))}"
            if field.get("default") is None and not annotation.endswith("None"):
                annotation += " | None"
                notices.add(
                    Message("An optional argument now takes null too."), f"{tool.name}.{name}"
                )
            elif field.get("default") is None:
                same = Message("Null and a left-out argument both reach the function as `None`.")
                notices.add(same, f"{tool.name}.{name}")
        annotation = _with_field(annotation, field, alias=name if identifier != name else None)
        parameters.append(f"{identifier}: {annotation}{default}")
    _report_lost_keywords(root, notices, tool.name, has_defaults=True)
    return parameters


def _with_field(annotation: str, field: JsonObject, alias: str | None = None) -> str:
    options = _field_options(field).items()
    settings = [f"{option}={_python_literal(field[key])}" for key, option in options]
    settings += [] if alias is None else [f"alias={syntax.literal(alias)}"]
    return f"Annotated[{annotation}, Field({', '.join(settings)})]" if settings else annotation


def _field_options(field: JsonObject) -> dict[str, str]:
    """Returns the option of Pydantic's `Field` for each keyword of the schema that has one."""
    texts: dict[str, str] = {key: key for key in ("description", "examples") if key in field}
    return texts if "enum" in field else texts | _supported_constraints(field)


def _supported_constraints(field: JsonObject) -> dict[str, str]:
    """Returns the constraints that Pydantic compiles. Any other would break the whole file."""
    # Imported here, so that commands which only read a file do not wait for it.
    from pydantic_core import SchemaError, SchemaValidator

    kind, taken = shape_of(field).kind, {}
    for key, option in _CONSTRAINTS.get(kind, {}).items():
        if key in field:
            with suppress(SchemaError, TypeError, OverflowError):
                SchemaValidator(cast(Any, {"type": _PYDANTIC_TYPES[kind], option: field[key]}))
                taken[key] = option
    return taken


def _python_literal(value: Json) -> str:
    return syntax.literal(value) if isinstance(value, str) else repr(value)


def _report_lost_keywords(
    schema: JsonObject, notices: Notices, tool: str, has_defaults: bool = False
) -> None:
    for node in walk(schema):
        kept = _EXPRESSED_BY_TYPES | ({"format"} if parsed_type(node.schema) else set())
        # The other half of "this or null" is written as part of its field.
        field = node.parent if node.parent and shape_of(node.parent.schema).core_path else node
        if field.is_field or (field.keyword == "items" and shape_of(field.schema).kind in _SCALARS):
            kept |= _field_options(flatten({}, field.schema)).keys()
            kept |= {"default"} if has_defaults and field.is_field and field.depth == 2 else set()
        for key in (key for key in node.schema if key not in kept):
            notices.add(LEFT_OUT.with_values({"key": key}), f"{tool}.{node.label}".rstrip("."))
