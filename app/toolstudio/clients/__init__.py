"""What is known of each vendor and client: limits, schema dialect and token counts."""
