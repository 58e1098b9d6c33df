"""The tool formats of the model vendors' APIs."""
