"""Axis 5, Errors: an error tells the model its next move."""
