"""Shaping an output from a real response."""
