"""Axis 4, Output: a result is small, and says what it means."""
