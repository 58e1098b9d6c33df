"""The mock server's page."""
