"""Profiles: named parts of a toolset, each with its own pinned values, score and cost."""
