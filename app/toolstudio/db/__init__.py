"""The tables, and every query and transaction."""
