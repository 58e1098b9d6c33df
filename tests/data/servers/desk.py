"""A hand-written server, for the tests that pull it, change it and stand in front of it."""

import asyncio
from typing import Annotated

from mcp.server.mcpserver import Context, Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel, Field

mcp = MCPServer("desk", instructions="Tickets.")
events = []


class Ticket(BaseModel):
    id: str
    subject: str
    body: str


@mcp.tool()
def search(
    q: Annotated[str, Field(description="Words to look for")], tenant: str, limit: int = 20
) -> list[Ticket]:
    """Search tickets."""
    if q == "fail":
        raise ToolError(f"No such queue in {tenant}.")
    return [Ticket(id=f"{tenant}-{n}", subject=q, body="Long.") for n in range(limit)]


@mcp.tool()
def chart() -> Image:
    """Draw the queue."""
    return Image(data=b"png", format="png")


@mcp.tool()
async def wait(ctx: Context) -> str:
    """Wait for a reply."""
    await ctx.report_progress(1, 2, "Waiting")
    try:
        await asyncio.sleep(60)
    finally:
        events.append("cancelled")
    return "Late."


@mcp.tool()
def purge() -> str:
    """Delete every ticket."""
    return "Gone."


@mcp.resource("desk://events")
def what_happened() -> str:
    """What happened."""
    return " ".join(events)


@mcp.prompt()
def triage(queue: str) -> str:
    """Sort a queue."""
    return f"Triage {queue}."


if __name__ == "__main__":
    mcp.run()
