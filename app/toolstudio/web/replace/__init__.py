"""The page that finds and replaces text in all tools."""
