"""Drafts from a model."""
