"""What a design is: the toolset, its tools, their notes and settings, and edits to them."""
