"""Edits that design what a tool returns: its shape, errors, examples and side effects."""
