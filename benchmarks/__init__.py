"""Measurements. `docs/figures.md` has the results."""
