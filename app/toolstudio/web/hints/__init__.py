"""The grid of every tool's hints."""
