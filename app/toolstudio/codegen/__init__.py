"""Generates a project that serves a design."""
