"""Compares texts by meaning, with a model that the extra `semantic` runs on this machine."""
