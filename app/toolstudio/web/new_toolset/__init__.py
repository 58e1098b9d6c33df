"""Starting a toolset."""
