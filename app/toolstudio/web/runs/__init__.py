"""Model runs."""
