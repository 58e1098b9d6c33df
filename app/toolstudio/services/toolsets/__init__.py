"""Creating, reading, scoring and changing toolsets."""
