"""Deciding on the edits that agents and reviewers suggest."""
