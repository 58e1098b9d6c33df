"""What makes a tool invalid MCP. The rubric reports these, and exports refuse them."""

from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from math import inf

import jsonschema_rs

from toolstudio.design.primitive_faults import worded_faults
from toolstudio.design.shape_faults import (
    FLAG,
    ICONS,
    NAME,
    OBJECT,
    TEXT,
    faults_against,
    pointer_from_path,
    wrong_value_message,
)
from toolstudio.design.shape_faults import HINTS as HINTS
from toolstudio.design.shape_faults import Fault as Fault
from toolstudio.design.tool import SCHEMA_KEYS, TEXT_SCHEMA, Tool
from toolstudio.design.toolset import Design
from toolstudio.errors import BadInput
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import (
    ABSENT,
    Json,
    JsonObject,
    as_object,
    as_text,
    inline,
)
from toolstudio.schema.regex_matcher import compiled_size, escape_class_hyphens
from toolstudio.schema.resolver import ref_pointer, ref_target, ref_to
from toolstudio.schema.shape import TYPES
from toolstudio.schema.walk import COMBINATORS, DEFINITIONS, Node, walk

_TOOL = jsonschema_rs.validator_for(
    {
        "type": "object",
        "required": ["name", "inputSchema"],
        "properties": {
            "name": NAME,
            "title": TEXT,
            "description": TEXT,
            "inputSchema": {
                "type": "object",
                "required": ["type"],
                "properties": {"type": {"const": "object"}},
            },
            "outputSchema": OBJECT,
            "annotations": {
                "type": "object",
                "properties": {"title": TEXT} | dict.fromkeys(HINTS, FLAG),
            },
            "icons": ICONS,
            "_meta": OBJECT,
        },
    }
)
_DEFAULT_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_DIALECTS = {
    uri.partition("//")[2]: uri
    for uri in (
        _DEFAULT_DIALECT,
        "https://json-schema.org/draft/2019-09/schema",
        "http://json-schema.org/draft-07/schema",
        "http://json-schema.org/draft-06/schema",
        "http://json-schema.org/draft-04/schema",
    )
}
_PART = {"$ref": "#"}
_PARTS = {"type": "array", "minItems": 1, "items": _PART}
_COUNT = {"type": "integer", "minimum": 0, "maximum": 2**31}
_NUMBER = {"type": "number", "minimum": -(2**63), "maximum": 2**63}
_TYPE = {"enum": list(TYPES)}
# Most schemas use only these keywords, which are valid as they stand here in either dialect.
# Seeing that takes a small part of the time that compiling a schema does.
_PLAIN_SCHEMA = jsonschema_rs.validator_for(
    {
        "type": ["object", "boolean"],
        "additionalProperties": False,
        "properties": {
            "$schema": {"enum": [_DEFAULT_DIALECT, "http://json-schema.org/draft-07/schema#"]},
            "type": {"anyOf": [_TYPE, _PARTS | {"items": _TYPE, "uniqueItems": True}]},
            "required": {"type": "array", "items": TEXT, "uniqueItems": True},
            "enum": {"type": "array", "minItems": 1, "uniqueItems": True},
            "examples": {"type": "array"},
            "uniqueItems": FLAG,
            "$ref": TEXT | {"pattern": r"^#/\$defs/[A-Za-z0-9_]+$"},
            **dict.fromkeys(("default", "const"), True),
            **dict.fromkeys(("title", "description", "format"), TEXT),
            **dict.fromkeys(("items", "additionalProperties", "propertyNames"), _PART),
            **dict.fromkeys(("properties", "$defs"), OBJECT | {"additionalProperties": _PART}),
            **dict.fromkeys(COMBINATORS, _PARTS),
            **dict.fromkeys(("minLength", "maxLength", "minItems", "maxItems"), _COUNT),
            **dict.fromkeys(
                ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"), _NUMBER
            ),
        },
    }
)
# A schema's patterns are compiled together, and no other thread runs meanwhile.
_MOST_PATTERN_SIZE = 100_000


def shape_faults(definition: Json) -> list[Fault]:
    """Returns the places where a definition does not fit MCP's `Tool` type."""
    if _TOOL.is_valid(definition):
        return []
    faults = dict(faults_against(_TOOL, definition))
    if "" in faults:
        faults[""] = Message("A tool must be a JSON object.")
    if "/inputSchema/type" in faults:
        faults["/inputSchema/type"] = Message("The input schema's `type` must be `object`.")
    return [Fault(*fault) for fault in faults.items()]


def schema_faults(schema: JsonObject, pointer: str) -> list[Fault]:
    """Returns the places where `schema` is not JSON Schema, or refers to something missing."""
    return walked_schema_faults(walk(schema, pointer))


def walked_schema_faults(nodes: list[Node]) -> list[Fault]:
    schema, pointer = nodes[0].schema, nodes[0].pointer
    if _PLAIN_SCHEMA.is_valid(schema):
        return list(_ref_faults(nodes))
    if _pattern_size(nodes) > _MOST_PATTERN_SIZE:
        message = Message("The patterns repeat too much. Limit lengths with `maxLength` instead.")
        return [Fault(pointer, message)]
    # Compiling is the quick test, but it stops at one fault and skips unused definitions.
    if schema.keys().isdisjoint(DEFINITIONS) and _compile_error(schema) is None:
        return []
    found = [*_keyword_faults(nodes), *_ref_faults(nodes)]
    if (
        not found
        and _compile_error(schema)
        and (reason := _compile_error(_with_strict_syntax(schema)))
    ):
        return [Fault(pointer, Message("The schema cannot be used: {reason}", reason=reason))]
    return found


def _pattern_size(nodes: list[Node]) -> float:
    patterns = {node.name for node in nodes if node.keyword == "patternProperties"}
    patterns |= {as_text(node.schema["pattern"]) for node in nodes if "pattern" in node.schema}
    try:
        return sum(map(compiled_size, patterns))
    except RecursionError:
        return inf


def is_well_formed(part: Json) -> bool:
    """Whether a part of a schema has valid keywords. Its `$ref`s are not followed."""
    return _meta_validator(_DEFAULT_DIALECT).is_valid(part)


def _compile_error(schema: JsonObject) -> str | None:
    try:
        jsonschema_rs.validator_for(schema, offline=True)
    except ValueError as error:
        return str(error).partition("\n")[0][:200]
    return None


def _with_strict_syntax(schema: JsonObject) -> JsonObject:
    """Escapes references and patterns that clients accept as written but the compiler does not."""
    strict = deepcopy(schema)
    for node in walk(strict):
        if (target := ref_pointer(node.schema)) is not None:
            node.schema["$ref"] = ref_to(target)
        if isinstance(node.schema.get("pattern"), str):
            node.schema["pattern"] = escape_class_hyphens(node.schema["pattern"])
        if patterns := as_object(node.schema.get("patternProperties")):
            node.schema["patternProperties"] = {
                escape_class_hyphens(p): v for p, v in patterns.items()
            }
    return strict


def _keyword_faults(nodes: list[Node]) -> Iterator[Fault]:
    schema, root = nodes[0].schema, nodes[0].pointer
    declared = schema.get("$schema", _DEFAULT_DIALECT)
    dialect = _DIALECTS.get(str(declared).partition("//")[2].rstrip("#"))
    if dialect is None:
        unknown = Message("`{value}` is not a known JSON Schema dialect.", value=inline(declared))
        yield Fault(f"{root}/$schema", unknown)
    errors = _meta_validator(dialect or _DEFAULT_DIALECT).iter_errors(schema)
    causes = [cause for error in errors for cause in _root_causes(error)]
    values = {pointer_from_path(root, cause.instance_path): cause.instance for cause in causes}
    for node in nodes:
        pattern = node.schema.get("pattern")
        if isinstance(pattern, str) and _compile_error({"pattern": escape_class_hyphens(pattern)}):
            values[f"{node.pointer}/pattern"] = pattern
    for pointer, value in values.items():
        yield Fault(pointer, wrong_value_message(pointer, value))


def _root_causes(error: jsonschema_rs.ValidationError) -> list[jsonschema_rs.ValidationError]:
    """Finds the real faults inside an `anyOf` error, which older dialects give for `items`."""
    if not isinstance(error.kind, jsonschema_rs.ValidationErrorKind.AnyOf):
        return [error]
    branches = [cause for branch in error.kind.context for cause in branch]
    deeper = [cause for cause in branches if len(cause.instance_path) > len(error.instance_path)]
    if not deeper or not isinstance(error.instance, dict):
        return [error]
    return [cause for branch in deeper for cause in _root_causes(branch)]


def _ref_faults(nodes: list[Node]) -> Iterator[Fault]:
    schema, users = nodes[0].schema, [node for node in nodes if "$ref" in node.schema]
    if not users:
        return
    anchors = {f"#{node.schema['$anchor']}" for node in nodes if "$anchor" in node.schema}
    # An `$id` changes what references mean, so only the compiler can judge those.
    if any("$id" in node.schema or "$dynamicAnchor" in node.schema for node in nodes[1:]):
        return
    for node in users:
        ref = node.schema["$ref"]
        if not isinstance(ref, str) or ref in anchors:
            continue
        if not ref.startswith("#") and "$id" in schema:
            continue
        if not ref.startswith("#"):
            message = Message("`{ref}` is outside this schema, and is never fetched.", ref=ref)
            yield Fault(f"{node.pointer}/$ref", message)
        elif ref_target(schema, node.schema) is ABSENT:
            yield Fault(f"{node.pointer}/$ref", Message("`{ref}` points to nothing.", ref=ref))


@cache
def _meta_validator(dialect: str) -> jsonschema_rs.Validator:
    draft = jsonschema_rs.validator_cls_for({"$schema": dialect})
    return draft({"$ref": f"{dialect}#"}, offline=True, validate_formats=False)


def definition_faults(definition: Json) -> list[Fault]:
    found = {fault.pointer: fault for fault in shape_faults(definition)}
    for key in SCHEMA_KEYS:
        if isinstance(schema := as_object(definition).get(key), dict):
            found = {fault.pointer: fault for fault in schema_faults(schema, f"/{key}")} | found
    return list(found.values())


def tool_faults(tool: Tool) -> list[Fault]:
    kept = tool.notes.text_schema
    return definition_faults(tool.definition) + (schema_faults(kept, TEXT_SCHEMA) if kept else [])


def design_faults(design: Design) -> list[Message]:
    """Returns every reason why a design is not valid MCP."""
    found = [
        Message(
            "`{tool}` at `{pointer}`: {fault}",
            tool=tool.name or number,
            pointer=fault.pointer or "/",
            fault=fault.message,
        )
        for number, tool in enumerate(design.tools, 1)
        for fault in tool_faults(tool)
    ]
    beside_tools = [fault.message for fault in worded_faults(design.settings)]
    return found + repeated_names(design) + beside_tools


def repeated_names(design: Design) -> list[Message]:
    return [
        Message("{count} tools are named `{name}`.", count=count, name=name)
        for name, count in Counter(tool.name for tool in design.tools).items()
        if name and count > 1
    ]


def require_valid(design: Design) -> None:
    if found := design_faults(design):
        raise BadInput(Message("This design is not valid MCP yet. Mend these first:"), found)
