"""Use cases that join the pure packages with the store or the outside world."""
