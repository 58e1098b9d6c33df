"""Google's Gemini API."""

from toolstudio.clients.client import ERROR, HINT, WARNING, Client, Dialect, Limit
from toolstudio.clients.tokens import TokenCounter
from toolstudio.schema.json_values import JsonObject, compact

_GEMINI_DOCS = "google-genai 3.12.0", "2027-01"

API = Client(
    "gemini",
    "Gemini",
    (
        Limit("name-characters", ERROR, *_GEMINI_DOCS, "[A-Za-z_][A-Za-z0-9_.:-]*"),
        Limit("name-too-long", ERROR, *_GEMINI_DOCS, (128, "")),
        Limit("tool-count-over-limit", ERROR, *_GEMINI_DOCS, 512),
        Limit("field-name-characters", HINT, *_GEMINI_DOCS, ("[A-Za-z_][A-Za-z0-9_]{0,63}", True)),
        Limit("type-list", HINT, *_GEMINI_DOCS),
        Limit("ref-recursive", WARNING, "google-gemini/gemini-cli#14945", "2025-12"),
        Limit("enum-not-text", WARNING, "chrisdoc/hevy-mcp#1161", "2026-09"),
        Limit("enum-empty-text", WARNING, "anomalyco/opencode#46676", "2026-09"),
        Limit(
            "format-unsupported",
            HINT,
            "google-gemini/gemini-cli#2237",
            "2025-06",
            ("enum", "date-time"),
        ),
    ),
)

NOT_IN_NAME = r"[^A-Za-z0-9_.:-]|^[^A-Za-z_]"
DIALECT = Dialect(takes_root_unions=True)


def _render(name: str, description: str, schema: JsonObject) -> str:
    return compact({"name": name, "description": description, "parameters": schema})


TOKENS = TokenCounter(
    label="Gemini",
    models="Gemini 2.5, 3",
    overhead=0,
    estimated=True,
    render_parts=_render,
    render_field=lambda root, f: f"{compact(f.name)}:{compact(f.value)}",
)
