"""Talks to a language model through its vendor's SDK. Start with `client.ModelClient`."""
