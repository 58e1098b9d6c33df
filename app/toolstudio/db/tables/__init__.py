"""Documents are JSON text rather than JSON columns, which would not keep the order of keys."""
