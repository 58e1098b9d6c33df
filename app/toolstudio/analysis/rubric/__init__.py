"""The rules, and how their findings become a score."""
