"""The generated Python project."""
