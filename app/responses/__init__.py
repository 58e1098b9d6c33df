"""Designing what comes back: the convention, shapes from real data, examples and side effects."""
