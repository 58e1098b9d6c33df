"""Designing a binding: its edits, its gaps, and making one from a `curl` command."""
