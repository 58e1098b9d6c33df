"""Adding, arranging and deleting tools."""
