"""Serves a design in front of a running MCP server, whose code stays as it is.

`routes` says how each designed tool is called there, `misfits` what no longer fits, `calls` answers
a call, and `server` joins the two connections. `client_input` lets it stop at any time.
"""
