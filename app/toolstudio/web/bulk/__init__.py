"""The one preview and the one undo that every bulk edit has."""
