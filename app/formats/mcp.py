"""A `tools/list` result."""

from app.spec.design import Design
from app.spec.jsontext import Json, as_object, pretty
from app.spec.validity import require_valid

# These describe one reply, not the tools in it.
REPLY_KEYS = frozenset({"resultType", "ttlMs", "cacheScope", "nextCursor"})


def mended(tool: Json) -> Json:
    """Undo what clients and collections do to a tool as they dump it. All else stays."""
    if not isinstance(tool, dict):
        return tool
    members = {key: value for key, value in tool.items() if value is not None}
    if "inputSchema" not in members:
        members = {("inputSchema" if k == "input_schema" else k): v for k, v in members.items()}
    if hints := as_object(members.get("annotations")):
        members["annotations"] = {key: value for key, value in hints.items() if value is not None}
    return members


def write(design: Design) -> str:
    require_valid(design)
    tools = [tool.definition for tool in design.tools]
    # MCP 2026-07-28 requires these three, and earlier revisions ignore them.
    reply = {"resultType": "complete", "ttlMs": 0, "cacheScope": "private"}
    return pretty({"tools": tools} | reply) + "\n"
