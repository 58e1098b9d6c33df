"""Long work that runs in a second process."""
