"""The pages. Each feature has a folder with its routes and its views."""
