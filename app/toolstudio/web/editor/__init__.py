"""The tool editor."""
