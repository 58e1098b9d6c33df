"""A toolset's settings."""
