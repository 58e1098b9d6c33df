"""Tool Studio: design MCP tools, with a live score and token cost."""
