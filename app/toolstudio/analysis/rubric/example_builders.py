"""Builds the bad and good examples of rules, with only as much in them as makes the point."""

from toolstudio.schema.json_values import Json, JsonObject

TEXT = {"type": "string"}
NUMBER = {"type": "integer"}
FLAG = {"type": "boolean"}
UNKNOWN_ORDER = {
    "kind": "not_found",
    "wrong": "No order has the number {order_id}.",
    "right": "Order numbers look like A-1042.",
    "next": "Ask the customer to check it.",
}


def fields(required: list[str] | None = None, /, **properties: Json) -> JsonObject:
    demands = {} if required is None else {"required": required}
    return {"type": "object", "properties": properties} | demands


def listing(item: Json, **keywords: Json) -> JsonObject:
    return {"type": "array", "items": item} | keywords


def text(description: str, **keywords: Json) -> JsonObject:
    return {"type": "string", "description": description} | keywords


def definition(
    name: str = "get_order", description: str | None = None, **members: Json
) -> JsonObject:
    described = {} if description is None else {"description": description}
    return {"name": name} | described | {"inputSchema": fields()} | members


def toolset(*tools: JsonObject, **settings: Json) -> JsonObject:
    return settings | {"tools": list(tools)}


def named(*names: str) -> JsonObject:
    return toolset(*map(definition, names))


def described(description: str, name: str = "get_order") -> JsonObject:
    return toolset(definition(name, description))


def with_input(schema: JsonObject) -> JsonObject:
    return toolset(definition(inputSchema=schema))


def taking(required: list[str] | None = None, /, **properties: Json) -> JsonObject:
    return with_input(fields(required, **properties))


def with_output(schema: JsonObject, name: str = "search_orders") -> JsonObject:
    return toolset(definition(name, outputSchema=schema))


def returning(**properties: Json) -> JsonObject:
    return with_output(fields(**properties))


def hinted(name: str, description: str | None = None, **hints: bool) -> JsonObject:
    annotations = {f"{hint}Hint": value for hint, value in hints.items()}
    return toolset(definition(name, description, annotations=annotations))


def noted(tool: JsonObject | None = None, /, **notes: Json) -> JsonObject:
    tool = tool or definition()
    return toolset(tool, toolNotes=[{"tool": tool["name"], **notes}]) if notes else toolset(tool)
