"""Previews of edits that the studio offers to make."""
