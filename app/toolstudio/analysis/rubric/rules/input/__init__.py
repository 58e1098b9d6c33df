"""Axis 3, Input: a tool should be hard to call wrongly."""
