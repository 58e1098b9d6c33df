"""A browser's preferences."""
