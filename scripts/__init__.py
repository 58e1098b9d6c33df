"""Tools for working on the studio itself."""
