"""Axis 2, Description: the name and the description tell a model when to pick the tool."""
