"""Where a toolset's tokens go, and what would save some."""
