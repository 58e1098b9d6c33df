"""Writes a design into the Python source of a server, which is read and never run."""
