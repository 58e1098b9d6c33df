"""A toolset's history."""
