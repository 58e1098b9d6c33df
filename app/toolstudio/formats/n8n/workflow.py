"""An n8n workflow, whose tool nodes declare their arguments with `$fromAI`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from uuid import NAMESPACE_URL, uuid5

from toolstudio.codegen.files import File
from toolstudio.codegen.served_design import tool_contracts
from toolstudio.design import naming
from toolstudio.design.bindings.gaps import gap_notices
from toolstudio.design.toolset import Design
from toolstudio.design.validity import require_valid
from toolstudio.errors import BadInput
from toolstudio.formats import design_file
from toolstudio.formats.conversion import NO_PLACE, Exported, Family, Imported, Source
from toolstudio.formats.json_file import write_json
from toolstudio.formats.model_apis import functions
from toolstudio.formats.n8n import from_ai, http_node
from toolstudio.formats.n8n.arguments import (
    LONGEST_NAME,
    NOT_IN_NAME,
    TYPES,
    Declared,
    as_plain_text,
    declare_arguments,
)
from toolstudio.formats.n8n.from_ai import FromAiArgument
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.runtime.contract import Contract
from toolstudio.schema import pointers
from toolstudio.schema.json_parser import parse
from toolstudio.schema.json_values import (
    ABSENT,
    Json,
    JsonObject,
    as_list,
    as_object,
    as_text,
)

_TRIGGER = "MCP Server Trigger"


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
    name = re.sub(f"{NOT_IN_NAME}+", "_", node_name)[:LONGEST_NAME]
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
    kind = ["object", "array"] if argument.type == "json" else TYPES.get(argument.type, "string")
    field: JsonObject = {"type": kind} | ({"items": {}} if argument.type == "json" else {})
    field |= {"description": argument.description} if argument.description else {}
    # An empty default is n8n's only way to say that an argument is optional.
    return field if argument.default in (ABSENT, "") else field | {"default": argument.default}


def write(design: Design) -> Exported:
    require_valid(design)
    notices = Notices()
    names = functions.portable_names(design, NOT_IN_NAME, LONGEST_NAME, notices)
    nodes = [
        {"name": names[tool.name], "position": [200 * (n % 6), 220 * (1 + n // 6)]}
        | _write_node(tool, notices)
        for n, tool in enumerate(tool_contracts(design))
    ]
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
    file = File("workflow.json", write_json(workflow))
    return Exported([file], gap_notices(design.tools) + notices.messages())


def _write_node(tool: Contract, notices: Notices) -> JsonObject:
    for key in sorted(tool.definition.keys() - {"name", "description", "inputSchema"}):
        notices.add(NO_PLACE.with_values({"key": key}), tool.name)
    described = as_text(tool.definition.get("description"))
    # A parameter that starts with an equals sign is run as an expression.
    about = re.sub("^=", " =", as_plain_text(described, notices, tool.name))
    if tool.binding:
        if (obstacle := http_node.obstacle(tool)) is None:
            return http_node.write(tool, about, notices)
        notices.add(obstacle, tool.name)
    return _sub_workflow_node(about, declare_arguments(tool, notices))


def _sub_workflow_node(about: str, arguments: dict[str, Declared]) -> JsonObject:
    calls = [each.call for each in arguments.values()]
    columns = [
        {"id": call.key, "displayName": call.key, "display": True}
        | ({} if call.type == "json" else {"type": call.type})
        for call in calls
    ]
    inputs = {call.key: from_ai.expression(call) for call in calls}
    return {
        "type": "@n8n/n8n-nodes-langchain.toolWorkflow",
        "typeVersion": 2.2,
        "parameters": {
            "description": about,
            "workflowId": {"__rl": True, "mode": "list", "value": ""},
            "workflowInputs": {"mappingMode": "defineBelow", "value": inputs, "schema": columns},
        },
    }
