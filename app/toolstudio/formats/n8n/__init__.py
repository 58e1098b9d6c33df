"""Reading and writing n8n workflows."""
