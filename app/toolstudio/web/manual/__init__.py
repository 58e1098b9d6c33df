"""The manual, served from the Markdown files in `docs/`."""
