"""Axis 6, Side effects: a call is reversible, or guarded."""
