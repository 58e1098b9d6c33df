"""A `tools/list` result."""

from toolstudio.design.naming import by_snake_case
from toolstudio.design.toolset import Design
from toolstudio.design.validity import HINTS, require_valid
from toolstudio.formats.json_file import write_json
from toolstudio.i18n.message import Message
from toolstudio.i18n.notices import Notices
from toolstudio.schema.json_values import Json, JsonObject, as_object, as_text

# MCP 2026-07-28 requires these three, and earlier revisions ignore them.
COMPLETE = {"resultType": "complete", "ttlMs": 0, "cacheScope": "private"}
# These describe one reply, not the tools in it.
REPLY_KEYS = frozenset({*COMPLETE, "nextCursor"})
# The Python SDK's `model_dump()` saves members under their names in Python.
_SNAKE_CASE = by_snake_case("inputSchema", "outputSchema", "taskSupport", *HINTS)
_BECAME = Message("`{old}` became `{new}`.")


def clean_tool(tool: Json, notices: Notices) -> Json:
    """Undoes what programs do to a tool when they save it."""
    if not isinstance(tool, dict):
        return tool
    name = as_text(tool.get("name")) or "?"
    # `meta` may also be a vendor's own member, so only the SDK's dump has it renamed.
    spellings = _SNAKE_CASE | ({"meta": "_meta"} if "input_schema" in tool else {})
    members = as_on_the_wire(tool, spellings, notices, name)
    for key in (key for key in ("annotations", "execution") if as_object(members.get(key))):
        members[key] = as_on_the_wire(members[key], _SNAKE_CASE, notices, name)
    if "inputSchema" not in members and isinstance(members.get("arguments"), list):
        members["inputSchema"] = _schema_of_arguments(members.pop("arguments"))
        notices.add(_BECAME.with_values({"old": "arguments", "new": "inputSchema"}))
    return members


def as_on_the_wire(
    saved: JsonObject, spellings: dict[str, str], notices: Notices, owner: str
) -> JsonObject:
    members = {key: value for key, value in saved.items() if value is not None}
    if len(members) < len(saved):
        notices.add(Message("Null members were dropped."), owner)
    renamed = {old: new for old, new in spellings.items() if old in members and new not in members}
    for old, new in renamed.items():
        notices.add(_BECAME.with_values({"old": old, "new": new}))
    return {renamed.get(key, key): value for key, value in members.items()}


def _schema_of_arguments(listed: list[Json]) -> JsonObject:
    """Docker's catalog lists each argument with a `name`, a `type`, a `desc` and `optional`."""
    arguments = {as_text(each.get("name")): each for each in map(as_object, listed)}
    keywords = {"type": "type", "items": "items", "desc": "description"}
    fields = {
        name: {keyword: each[key] for key, keyword in keywords.items() if each.get(key)}
        for name, each in arguments.items()
    }
    required = [name for name, each in arguments.items() if not each.get("optional")]
    return {"type": "object", "properties": fields, "required": required}


def write(design: Design) -> str:
    require_valid(design)
    tools = [tool.definition for tool in design.tools]
    return write_json({"tools": tools} | COMPLETE)
