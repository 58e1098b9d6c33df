"""An n8n workflow, whose tool nodes declare their arguments with `$fromAI`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from uuid import NAMESPACE_URL, uuid5

from toolstudio.clients.client import Dialect
from toolstudio.codegen.files import File
from toolstudio.design import limits, naming
from toolstudio.design.naming import unused_name
from toolstudio.design.tool import Tool
from toolstudio.design.toolset import Design
from toolstudio.design.validity import require_valid
from toolstudio.errors import BadInput
from toolstudio.formats import design_file, vendor_schema
from toolstudio.formats.conversion import (
    LEFT_OUT,
    NO_PLACE,
    RENAMED,
    Exported,
    Family,
    Imported,
    Notices,
    Source,
)
from toolstudio.formats.json_file import write_json
from toolstudio.formats.model_apis import functions
from toolstudio.formats.n8n import from_ai
from toolstudio.formats.n8n.from_ai import FromAiArgument, one_line
from toolstudio.i18n.message import Message
from toolstudio.schema import pointers
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import (
    ABSENT,
    Json,
    JsonObject,
    as_list,
    as_object,
    as_text,
    compact,
    unquoted,
)
from toolstudio.schema.shape import flatten, shape_of, type_of
from toolstudio.schema.walk import required_names

_NOT_IN_NAME, _LONGEST = r"[^A-Za-z0-9_-]", 64
_TRIGGER = "MCP Server Trigger"
_TYPES = {"string": "string", "number": "number", "integer": "number", "boolean": "boolean"}
_EXPRESSED_BY_ARGUMENT = ("type", "description", "title", "default", "$defs", "definitions")
_RESERVED = ("constructor", "prototype", "__proto__", "toString", "valueOf", "hasOwnProperty")


def detect(document: JsonObject) -> bool:
    return isinstance(document.get("nodes"), list)


def read(workflow: JsonObject) -> Imported:
    notices, connections = Notices(), as_object(workflow.get("connections"))
    tools = []
    for node in map(as_object, workflow["nodes"]):
        name, kind = as_text(node.get("name")), as_text(node.get("type"))
        is_tool = "ai_tool" in as_object(connections.get(name)) or re.search(
            r"Tool$|\.tool[A-Z]", kind
        )
        if not is_tool:
            notices.add(Message("These nodes are not tools, and were skipped."), name)
        elif node.get("disabled") or kind.endswith("mcpClientTool"):
            notices.add(Message("These are turned off, or call another server's tools."), name)
        else:
            tools.append(_read_tool(name, as_object(node.get("parameters")), notices))
    name = as_text(workflow.get("name"))
    design = design_file.to_design(({"name": name} if name else {}) | {"tools": tools})
    return Imported(design, Source((Family.N8N,)), notices.messages())


def _read_tool(node_name: str, parameters: JsonObject, notices: Notices) -> JsonObject:
    # This is the name that n8n gives the tool, unless that would leave only underscores.
    name = re.sub(f"{_NOT_IN_NAME}+", "_", node_name)[:_LONGEST]
    name = name if name.strip("_") else node_name
    is_named = "description" in parameters and re.fullmatch(r"\w+", as_text(parameters.get("name")))
    name = parameters["name"] if is_named else name
    is_automatic = parameters.get("descriptionType") == "auto"
    about = (
        ""
        if is_automatic
        else as_text(parameters.get("toolDescription") or parameters.get("description"))
    )
    if not about or "$fromai" in about.lower():
        notices.add(Message("n8n writes the description itself, so there is none here."), name)
        about = ""
    titled = {"title": node_name} if name != node_name else {}
    described = {"description": about.removeprefix("=")} if about else {}
    return (
        {"name": name}
        | titled
        | described
        | {"inputSchema": _read_input_schema(parameters, notices, name)}
    )


def _read_input_schema(parameters: JsonObject, notices: Notices, name: str) -> JsonObject:
    with suppress(BadInput):
        if isinstance(written := parse(as_text(parameters.get("inputSchema"))), dict):
            return {"type": "object"} | written
    if parameters.get("jsonSchemaExample"):
        notices.add(
            Message("The arguments are given only as an example, which was not read."), name
        )
    placeholders = map(
        as_object, as_list(pointers.find(parameters, "/placeholderDefinitions/values"))
    )
    arguments = [
        FromAiArgument(*(as_text(each.get(key)) for key in ("name", "description", "type")))
        for each in placeholders
    ] + [argument for text in _all_strings(parameters) for argument in from_ai.arguments_in(text)]
    # One key may be used in several places, and described in only one of them.
    fullest = sorted(arguments, key=lambda argument: len(argument.description))
    by_key = dict.fromkeys(a.key for a in arguments if a.key) | {a.key: a for a in fullest if a.key}
    fields = {key: _argument_schema(argument) for key, argument in by_key.items() if argument}
    required = [key for key, argument in by_key.items() if argument and argument.default is ABSENT]
    return {"type": "object", "properties": fields} | ({"required": required} if required else {})


def _all_strings(value: Json) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    for member in value.values() if isinstance(value, dict) else as_list(value):
        yield from _all_strings(member)


def _argument_schema(argument: FromAiArgument) -> JsonObject:
    kind = ["object", "array"] if argument.type == "json" else _TYPES.get(argument.type, "string")
    field: JsonObject = {"type": kind} | ({"items": {}} if argument.type == "json" else {})
    field |= {"description": argument.description} if argument.description else {}
    # An empty default is n8n's only way to say that an argument is optional.
    return field if argument.default in (ABSENT, "") else field | {"default": argument.default}


def write(design: Design) -> Exported:
    require_valid(design)
    notices = Notices()
    names = functions.portable_names(design, _NOT_IN_NAME, _LONGEST, notices)
    nodes = [_write_node(tool, names[tool.name], n, notices) for n, tool in enumerate(design.tools)]
    if design.settings.instructions:
        notices.add(NO_PLACE.with_values({"key": "instructions"}))
    path = naming.slug(design.settings.server_name or design.settings.name, "mcp")
    trigger = {
        "name": _TRIGGER,
        "type": "@n8n/n8n-nodes-langchain.mcpTrigger",
        "typeVersion": 2,
        "position": [0, 0],
        # Without an id, n8n serves the workflow at another address than `path`.
        "webhookId": str(uuid5(NAMESPACE_URL, path)),
        "parameters": {"path": path, "authentication": "bearerAuth"},
    }
    wire = {"ai_tool": [[{"node": _TRIGGER, "type": "ai_tool", "index": 0}]]}
    workflow = {
        "name": design.settings.name or path,
        "nodes": [trigger, *nodes],
        "connections": dict.fromkeys(names.values(), wire),
    }
    return Exported([File("workflow.json", write_json(workflow))], notices.messages())


def _write_node(tool: Tool, name: str, number: int, notices: Notices) -> JsonObject:
    for key in sorted(tool.definition.keys() - {"name", "description", "inputSchema"}):
        notices.add(NO_PLACE.with_values({"key": key}), tool.name)
    if tool.notes.binding:
        notices.add(LEFT_OUT.with_values({"key": "binding"}), tool.name)
    arguments, size = [], 0
    for argument in _write_arguments(tool, notices):
        arguments.append(argument)
        limits.check_expansion(size := size + len(argument.description))
    columns = [
        {"id": a.key, "displayName": a.key, "display": True}
        | ({} if a.type == "json" else {"type": a.type})
        for a in arguments
    ]
    # A parameter that starts with an equals sign is run as an expression.
    about = re.sub("^=", " =", _as_plain_text(tool.description, notices, tool.name))
    inputs = {argument.key: from_ai.expression(argument) for argument in arguments}
    return {
        "name": name,
        "type": "@n8n/n8n-nodes-langchain.toolWorkflow",
        "typeVersion": 2.2,
        "position": [200 * (number % 6), 220 * (1 + number // 6)],
        "parameters": {
            "description": about,
            "workflowId": {"__rl": True, "mode": "list", "value": ""},
            "workflowInputs": {"mappingMode": "defineBelow", "value": inputs, "schema": columns},
        },
    }


def _write_arguments(tool: Tool, notices: Notices) -> Iterator[FromAiArgument]:
    root = vendor_schema.adapt_schema(tool.definition["inputSchema"], Dialect(), notices, tool.name)
    fields, required = vendor_schema.flat_fields(root), required_names(flatten(root, root))
    taken = {*fields, *_RESERVED}
    for key in ("additionalProperties", "patternProperties", "anyOf", "oneOf"):
        if flatten(root, root).get(key, False) is not False:
            notices.add(NO_PLACE.with_values({"key": key}), tool.name)
    for name, field in fields.items():
        place, key = f"{tool.name}.{name}", name
        if not name or len(name) > _LONGEST or re.search(_NOT_IN_NAME, name) or name in _RESERVED:
            taken.add(key := unused_name("_".join(naming.ascii_words(name))[:58] or "field", taken))
            notices.add(RENAMED, f"{place} → {key}")
        kind = _argument_type(field)
        default = ABSENT if field.get("default") is None else field["default"]
        if name in required:
            default = ABSENT
        elif default is ABSENT and kind == "string":
            default = ""
        elif default is ABSENT:
            notices.add(Message("n8n requires an argument that has no default."), place)
        if default is not ABSENT and one_line(unquoted(default)) != unquoted(default):
            notices.add(Message("A default was changed, since n8n cannot hold it as it is."), place)
        about = _as_plain_text(_describe_field(root, field, notices, place), notices, place)
        yield FromAiArgument(key, about, kind, default)


def _argument_type(field: JsonObject) -> str:
    """A list of choices often states no type, and then has the type of its values."""
    choices = [field["const"]] if "const" in field else as_list(field.get("enum"))
    kinds = {type_of(choice) for choice in choices} - {"null"} or {shape_of(field).kind}
    n8n_types = {_TYPES.get(kind, "json") for kind in kinds}
    return n8n_types.pop() if len(n8n_types) == 1 else "json"


def _as_plain_text(text: str, notices: Notices, place: str) -> str:
    if (plain := from_ai.neutralize(text)) != text:
        notices.add(Message("Spaces were put into text that n8n would run as code."), place)
    return plain


def _describe_field(root: JsonObject, field: JsonObject, notices: Notices, place: str) -> str:
    rules = {key: value for key, value in field.items() if key not in _EXPRESSED_BY_ARGUMENT}
    if shape_of(field).kind not in ("string", "number", "boolean"):
        rules = ({"type": field["type"]} if "type" in field else {}) | rules
    if "$ref" in compact(rules):
        rules |= {key: root[key] for key in ("$defs", "definitions") if key in root}
    if rules:
        notices.add(
            Message("Choices, bounds and shapes moved into the text, and are not enforced."), place
        )
    spelled = "; ".join(f"{key}: {unquoted(value)}" for key, value in rules.items())
    return f"{as_text(field.get('description'))} {f'({spelled})' if spelled else ''}".strip()
