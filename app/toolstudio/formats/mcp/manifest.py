"""A `tools/list` result."""

from toolstudio.design.toolset import Design
from toolstudio.design.validity import require_valid
from toolstudio.formats.conversion import Notices
from toolstudio.formats.json_file import write_json
from toolstudio.i18n.message import Message
from toolstudio.schema.json_values import Json, as_object, as_text

# MCP 2026-07-28 requires these three, and earlier revisions ignore them.
COMPLETE = {"resultType": "complete", "ttlMs": 0, "cacheScope": "private"}
# These describe one reply, not the tools in it.
REPLY_KEYS = frozenset({*COMPLETE, "nextCursor"})


def clean_tool(tool: Json, notices: Notices) -> Json:
    """Undoes what clients do to a tool when they save it: null members and `input_schema`."""
    if not isinstance(tool, dict):
        return tool
    members = {key: value for key, value in tool.items() if value is not None}
    if "inputSchema" not in members:
        members = {("inputSchema" if k == "input_schema" else k): v for k, v in members.items()}
    if hints := as_object(members.get("annotations")):
        members["annotations"] = {key: value for key, value in hints.items() if value is not None}
    if None in tool.values() or None in hints.values():
        notices.add(Message("Null members were dropped."), as_text(members.get("name")) or "?")
    if "input_schema" in tool and "input_schema" not in members:
        notices.add(Message("`input_schema` became `inputSchema`."))
    return members


def write(design: Design) -> str:
    require_valid(design)
    tools = [tool.definition for tool in design.tools]
    return write_json({"tools": tools} | COMPLETE)
