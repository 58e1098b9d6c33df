"""The formats that the MCP project defines."""
