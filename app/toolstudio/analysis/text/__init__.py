"""Reads English and Korean prose for evidence."""
