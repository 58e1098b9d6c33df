"""What templates need worked out before they can show it."""
