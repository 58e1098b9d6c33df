"""Trying a call in the editor."""
