"""The studio's model: where it is, and the drafts that it is asked for."""
