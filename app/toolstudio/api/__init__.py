"""The HTTP API. Its reference page is drawn from these routes."""
