"""The studio as an MCP server. `design.json` is its design, and opens in the studio like any other.

The design holds every text, schema and bound. This code only answers the calls.
"""
