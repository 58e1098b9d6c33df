"""What the pages and the API share: dependencies, permissions, sessions and downloads."""
