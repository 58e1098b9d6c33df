"""A toolset's members."""
