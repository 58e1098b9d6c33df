"""Telling other programs, such as Slack, of proposals, decisions, mentions and releases."""
