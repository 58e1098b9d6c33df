"""Trying a design out, on the live mock or on a model."""
