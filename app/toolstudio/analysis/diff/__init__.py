"""What differs between two versions of a design, and whether it breaks callers."""
