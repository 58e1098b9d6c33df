"""A toolset at a glance."""
