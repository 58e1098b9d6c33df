"""What a design is: toolsets, tools, schemas and edits."""
