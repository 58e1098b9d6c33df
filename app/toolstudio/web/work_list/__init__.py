"""The work list: a toolset's findings, grouped by their cause."""
