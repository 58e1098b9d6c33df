"""Golden prompts."""
