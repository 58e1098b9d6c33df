"""JSON values and JSON Schema: pointers, the walker, the resolver and validation."""
