"""View helpers that several features use."""
