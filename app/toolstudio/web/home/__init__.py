"""The list of toolsets, and the inbox."""
