"""Tool Studio: design MCP tools, with a live score and token cost."""

from pathlib import Path

# Holds `app`, `templates`, `static` and `migrations`, in a checkout and when installed.
ROOT = Path(__file__).parent.parent
