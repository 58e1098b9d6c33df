"""Reading OpenAPI documents."""
