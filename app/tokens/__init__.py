"""What a design costs in each vendor's prompt."""
