"""Comments, comparisons, reviews and releases."""
