"""Assembles the pages and the API into one application, behind its middleware."""
