"""Thin FastAPI routes, by feature."""
