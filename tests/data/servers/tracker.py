"""A hand-written server whose tools say how they were called."""

from typing import Literal

from mcp.server.mcpserver import MCPServer

server = MCPServer("tracker")


@server.tool(structured_output=False)
def set_title(issue: int, title: str) -> str:
    return f"set_title {issue} {title}"


@server.tool(structured_output=False)
def set_state(issue: int, state: str = "open") -> str:
    return f"set_state {issue} {state}"


@server.tool(structured_output=False)
def manage_label(action: Literal["list", "delete"], name: str = "all") -> str:
    return f"manage_label {action} {name}"


server.run()
